import ChevronLeft from 'lucide-solid/icons/chevron-left';
import ChevronRight from 'lucide-solid/icons/chevron-right';
import Funnel from 'lucide-solid/icons/funnel';
import Maximize from 'lucide-solid/icons/maximize';
import ZoomIn from 'lucide-solid/icons/zoom-in';
import ZoomOut from 'lucide-solid/icons/zoom-out';
import type { Viewer } from '../../workspace/viewer.ts';
import type { Command } from '../state/commands.ts';
import type { Icon } from '../widgets/Button.tsx';
import type { Viewport } from './viewport.ts';

export function zoomCommands(view: Viewer, viewport: Viewport): (Omit<Command, 'group'> & { icon: Icon })[] {
  async function narrowToZoom(): Promise<void> {
    const { fromMs, toMs } = viewport.range();
    await view.narrow({ from: Math.floor(fromMs), to: Math.ceil(toMs) });
    viewport.show(undefined);
  }

  const disabled = !viewport.isZoomed();
  return [
    { title: 'Pan the charts earlier', icon: ChevronLeft, disabled, run: () => viewport.pan(-0.5) },
    { title: 'Pan the charts later', icon: ChevronRight, disabled, run: () => viewport.pan(0.5) },
    { title: 'Zoom the charts in', icon: ZoomIn, run: () => viewport.scale(0.5) },
    { title: 'Zoom the charts out', icon: ZoomOut, disabled, run: () => viewport.scale(2) },
    { title: 'Reset the charts’ zoom', icon: Maximize, keys: '0', disabled, run: () => viewport.show(undefined) },
    { title: 'Filter the records to the charts’ time', icon: Funnel, disabled, run: narrowToZoom },
  ];
}
