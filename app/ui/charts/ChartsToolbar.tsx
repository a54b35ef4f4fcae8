import ChevronDown from 'lucide-solid/icons/chevron-down';
import History from 'lucide-solid/icons/rotate-ccw-clock';
import Plus from 'lucide-solid/icons/plus';
import RefreshCw from 'lucide-solid/icons/refresh-cw';
import { For, Index, type JSX, Show } from 'solid-js';
import { describeRange } from '../../log/time/clock-text.ts';
import { showRecentlyDeleted } from '../shelf/RecentlyDeleted.tsx';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { counted } from '../widgets/figures.ts';
import { Menu, MenuItem, MenuSeparator } from '../widgets/Menu.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { BIN, GROUP } from './commands.ts';
import { editChart } from './editor/ChartEditor.tsx';
import type { Viewport } from './viewport.ts';
import { zoomCommands } from './zoom-commands.ts';

export function ChartsToolbar(props: { viewport: Viewport }): JSX.Element {
  const { viewport } = props;
  const { charts, view } = useWorkspace();
  const { zone } = useLog();
  const all = useAtom(charts.shelf.all);
  const open = useAtom(charts.open);

  const isOpen = (name: string): boolean => open().some((chart) => chart.name === name);

  const zooming = (): ReturnType<typeof zoomCommands> => zoomCommands(view, viewport);
  registerCommands(() => zooming().map((command) => ({ ...command, group: GROUP })));

  return (
    <div class="toolbar charts-toolbar">
      <Button small icon={Plus} onClick={() => void editChart()}>
        New chart
      </Button>
      <Menu
        small
        label="Choose the charts to show"
        trigger={
          <>
            {open().length < all().length ? `${open().length} of ` : ''}
            {all().length === 0 ? 'No charts' : counted(all().length, 'chart')}
            <ChevronDown />
          </>
        }
      >
        <For each={all()}>
          {({ name }) => (
            <MenuItem checked={isOpen(name)} onSelect={() => (isOpen(name) ? charts.close(name) : charts.show(name))}>
              {name}
            </MenuItem>
          )}
        </For>
        <Show when={all().length > 0}>
          <MenuSeparator />
          <MenuItem icon={RefreshCw} hint="Reads their CSV files again" onSelect={() => charts.refresh()}>
            Refresh
          </MenuItem>
        </Show>
        <MenuItem icon={History} onSelect={() => showRecentlyDeleted(charts.shelf, BIN)}>
          Recently deleted…
        </MenuItem>
      </Menu>
      <Show when={open().length > 0}>
        <span class="grow truncate faint figure charts-hint" data-zoomed={viewport.isZoomed()}>
          {viewport.isZoomed()
            ? describeRange(viewport.range().fromMs, viewport.range().toMs, zone)
            : 'Drag to zoom · click a point for its record'}
        </span>
        <span class="grow truncate faint charts-hint charts-keys">Arrows move · Enter opens</span>
        <div class="charts-zoom" role="group" aria-label="Zoom">
          <Index each={zooming()}>
            {(command) => (
              <IconButton
                small
                icon={command().icon}
                label={command().title}
                keys={command().keys}
                disabled={command().disabled}
                onClick={() => void attempt(command().run)}
              />
            )}
          </Index>
        </div>
      </Show>
    </div>
  );
}
