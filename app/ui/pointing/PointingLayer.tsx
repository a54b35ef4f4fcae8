import Camera from 'lucide-solid/icons/camera';
import CircleDot from 'lucide-solid/icons/circle-dot';
import Crosshair from 'lucide-solid/icons/crosshair';
import FilePlus from 'lucide-solid/icons/file-plus';
import FileText from 'lucide-solid/icons/file-text';
import Play from 'lucide-solid/icons/play';
import { createEffect, type JSX, on, onCleanup, Show } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useCurrentLog } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { picking, pointAtSomething, recording, recordWalk, savePicture, setRecording } from './pointing-actions.ts';
import { reveal } from './reveal.ts';
import { Spotlight } from './Spotlight.tsx';
import { SpotPicker } from './SpotPicker.tsx';
import { OPEN_MENU } from './spots.ts';
import { WalkBar } from './WalkBar.tsx';
import { WalkRecorder } from './WalkRecorder.tsx';
import './pointing.css';

/** Answering a dialog, or working a walk, is not taking the view over. */
const KEEPS_LIGHTS = '.dialog-backdrop, .walk-bar, .spot-picker';

/** The window's side of spotlights, pictures and walks. It stands above the status bar, where a walk's controls go. */
export function PointingLayer(): JSX.Element {
  const workspace = useWorkspace();
  const { pointing, walks } = workspace;
  const lit = useAtom(pointing.lit);
  const playing = useAtom(walks.playing);
  pointing.attach({
    reveal: (targets, signal) => reveal(workspace, targets, signal),
    capture: async (scope, options) => (await import('./capture.ts')).capture(workspace, scope, options),
  });
  registerPointingCommands();
  createEffect(on(useCurrentLog(), () => setRecording(undefined)));

  function onPointerDown({ target }: PointerEvent): void {
    if (lit().length > 0 && !(target as Element).closest(KEEPS_LIGHTS)) pointing.clear();
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || picking() || document.querySelector('.dialog')) return;
    if (lit().length === 0 && !playing()) return;
    if (!document.querySelector(OPEN_MENU)) event.preventDefault();
    walks.end();
    pointing.clear();
  }
  const listening = new AbortController();
  addEventListener('pointerdown', onPointerDown, { capture: true, signal: listening.signal });
  addEventListener('keydown', onKeyDown, { capture: true, signal: listening.signal });
  onCleanup(() => listening.abort());

  return (
    <>
      <Show when={playing()} fallback={<Show when={recording()}>{(name) => <WalkRecorder name={name()} />}</Show>}>
        {(now) => <WalkBar playing={now()} />}
      </Show>
      <aside aria-label="Pointing" aria-live="polite">
        <Show when={lit().length > 0 && lit()} keyed>
          {(spots) => <Spotlight spots={spots} />}
        </Show>
      </aside>
      <Show when={picking()} keyed>
        {(now) => <SpotPicker {...now} />}
      </Show>
    </>
  );
}

function registerPointingCommands(): void {
  const workspace = useWorkspace();
  const { walks, reports } = workspace;
  const log = useCurrentLog();
  const allWalks = useAtom(walks.shelf.all);
  const allReports = useAtom(reports.shelf.all);
  const actions = (): Promise<typeof import('../reports/report-actions.tsx')> =>
    import('../reports/report-actions.tsx');
  registerCommands(() =>
    [
      { title: 'Point at something…', icon: Crosshair, keys: 'shift+p', run: () => pointAtSomething(workspace) },
      { title: 'Save a picture of the window', icon: Camera, run: () => savePicture(workspace, 'window') },
      { title: 'Save a picture of a part…', icon: Camera, run: () => savePicture(workspace, 'part') },
    ].map((command) => ({ ...command, group: 'Window' })),
  );
  registerCommands(() => {
    if (!log()) return [];
    return [
      { title: 'New report…', icon: FilePlus, run: async () => (await actions()).newReport(workspace) },
      {
        title: 'Export this record as a finding…',
        icon: FileText,
        disabled: log()!.view().selected === null,
        run: async () => (await actions()).exportFinding(workspace),
      },
      { title: 'Record a walk…', icon: CircleDot, run: () => recordWalk(workspace) },
      ...allReports().map(({ name }) => ({
        title: `Show the report ${name}`,
        icon: FileText,
        run: () => reports.show({ kind: 'report', name }),
      })),
      ...allWalks().map(({ name }) => ({ title: `Play the walk ${name}`, icon: Play, run: () => walks.play(name) })),
    ].map((command) => ({ ...command, group: 'Reports' }));
  });
}
