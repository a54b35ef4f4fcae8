// What a person does where the assistant would call spotlight, screenshot or walk.
import { createSignal } from 'solid-js';
import { isLasting, isTarget, spotSchema } from '../../workspace/pointing/targets.ts';
import { parsePlainly } from '../../workspace/reports/report.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { askText } from '../widgets/ask-text.tsx';
import { download } from '../widgets/download.ts';
import { toast } from '../widgets/Toasts.tsx';
import type { Picking } from './SpotPicker.tsx';

export const [picking, setPicking] = createSignal<Picking>();
/** The name of the walk to which steps are being added. */
export const [recording, setRecording] = createSignal<string>();

async function pickTarget(accepts: Picking['accepts']): Promise<string | undefined> {
  const target = await new Promise<string | undefined>((done) => setPicking({ accepts, done }));
  setPicking(undefined);
  return target;
}

export async function pointAtSomething({ pointing }: Workspace): Promise<void> {
  const target = await pickTarget(
    (name) => isTarget(name) && !name.startsWith('menu:') && (!recording() || isLasting(name)),
  );
  if (target === undefined) return;
  const caption = await askText({ title: 'Point at this', label: 'Caption', action: 'Point' });
  if (caption !== undefined) await pointing.light([parsePlainly(spotSchema, { target, caption })], { add: true });
}

export async function savePicture(workspace: Workspace, of: 'window' | 'part'): Promise<void> {
  const scope = of === 'window' ? of : await pickTarget((name) => isLasting(name) && name !== 'tab:assistant');
  if (scope === undefined) return;
  const mask = workspace.forcedMaskSettings();
  const { address } = await workspace.pointing.requireStage().capture(scope, { mask, use: 'person' });
  download('inquest.png', await (await fetch(address)).blob());
  toast('Saved the picture, with secrets masked.');
}

export async function recordWalk({ walks }: Workspace, existing?: string): Promise<void> {
  const name = existing ?? (await askText({ title: 'Record a walk', label: 'Name', action: 'Start recording' }));
  if (name === undefined) return;
  if (existing === undefined && walks.shelf.find(name)) toast(`New steps go at the end of “${name}”.`);
  walks.end();
  setRecording(name);
}

export async function saveReel(workspace: Workspace, name: string): Promise<void> {
  const [{ makeReel }, { textMask }] = await Promise.all([
    import('../../workspace/pointing/reel.ts'),
    import('../../verbs/masking.ts'),
  ]);
  const mask = workspace.forcedMaskSettings();
  const page = await makeReel(workspace, name, { mask, maskText: textMask(mask) });
  download(`${name}.html`, new Blob([page], { type: 'text/html' }));
  toast('Saved the reel, with secrets masked.');
}
