import Camera from 'lucide-solid/icons/camera';
import Crosshair from 'lucide-solid/icons/crosshair';
import { createEffect, type JSX, on, onCleanup, Show } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useCurrentLog } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { picking, pointAtSomething, recording, savePicture, setRecording } from './pointing-actions.ts';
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
  registerCommands(() =>
    [
      { title: 'Point at something…', icon: Crosshair, keys: 'shift+p', run: () => pointAtSomething(workspace) },
      { title: 'Save a picture of the window', icon: Camera, run: () => savePicture(workspace, 'window') },
      { title: 'Save a picture of a part…', icon: Camera, run: () => savePicture(workspace, 'part') },
    ].map((command) => ({ ...command, group: 'Window' })),
  );
}
