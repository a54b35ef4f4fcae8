// What a person can do that takes a question first.
import FileCode from 'lucide-solid/icons/file-code';
import FolderX from 'lucide-solid/icons/folder-x';
import type { LogRecord } from '../../log/record.ts';
import { findFrames } from '../../workspace/source/frames.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { pickPaths } from '../opening/PathPicker.tsx';
import { askWhich } from '../shell/Palette.tsx';
import { askText } from '../widgets/ask-text.tsx';
import { confirmAction } from '../widgets/Dialog.tsx';

export async function pickRoot({ source, projects }: Workspace): Promise<void> {
  const project = projects.current.get();
  const start = project?.kind === 'folder' ? project.folder : undefined;
  const [path] = await pickPaths({ title: 'Add a source root', kind: 'folder', action: 'Add', start });
  if (path) await source.roots.add(path);
}

export async function removeRoot({ source: { roots } }: Workspace): Promise<void> {
  await askWhich(
    'source root',
    (await roots.list()).map(({ written }) => ({ title: written, icon: FolderX, run: () => roots.remove(written) })),
  );
}

/** It lets Claude read the folder, so no run of Enters in the palette may do it. */
export async function allowRoot({ source: { roots } }: Workspace): Promise<void> {
  async function allow(path: string): Promise<void> {
    const text = `${path} is outside the project’s folder. Allowing it lets Claude read it too.`;
    if (await confirmAction({ title: 'Allow this source root?', text, action: 'Allow' })) await roots.add(path);
  }
  await askWhich(
    'source root that waits to be allowed',
    (await roots.list()).flatMap((root) =>
      root.state === 'offered' ? { title: root.path, icon: FolderX, run: () => allow(root.path) } : [],
    ),
  );
}

export async function goToLine({ source }: Workspace): Promise<void> {
  const typed = await askText({ title: 'Go to a line', label: 'Line', action: 'Go' });
  if (typed === undefined) return;
  const line = Number(typed.replace(/[:,\s]/g, ''));
  if (!Number.isInteger(line) || line < 1) throw new Error(`“${typed}” is not a line’s number. Write one such as 42.`);
  await source.show((await source.read({})).file, line);
}

export async function followFrame({ source }: Workspace, { message, fields }: LogRecord): Promise<void> {
  const frames = [message, ...Object.values(fields)].flatMap((value) => findFrames(String(value)));
  const fitting = await Promise.all(
    frames.map(async (frame) =>
      (await source.finder.match(frame)).map((file) => ({
        title: frame.line ? `${file.name}:${frame.line}` : file.name,
        hint: file.root,
        icon: FileCode,
        run: () => source.show(file, frame.line),
      })),
    ),
  );
  await askWhich('stack frame under a source root', fitting.flat());
}
