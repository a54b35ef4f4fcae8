import type { SessionInfo } from '../../../protocol/claude-events.ts';
import type { Files } from '../../link/files.ts';
import type { Completion } from '../assistant.ts';
import { HARMLESS, ownCommands } from './slash-commands.ts';

const MAX_FILES = 20;

/** Commands at the start of a draft, and after `@` the files of the folder that Claude Code works in. */
export async function completeDraft(
  draft: string,
  session: SessionInfo | null,
  folder: string | null,
  files: Files,
): Promise<Completion[]> {
  if (/^\/[^\s/]*$/.test(draft)) {
    return [...HARMLESS, ['clear', 'Start a new chat'] as const, ...ownCommands(session)]
      .filter(([name]) => name.startsWith(draft.slice(1)))
      .map(([name, detail]) => ({ text: `/${name} `, start: 0, label: `/${name}`, detail }));
  }
  const containing = /(?:^|\s)@(\S*)$/.exec(draft)?.[1];
  if (containing === undefined || folder === null) return [];
  const { entries } = await files.list(folder, { recursive: true, containing, limit: MAX_FILES });
  const start = draft.length - containing.length - 1;
  return entries.map(({ name }) => ({
    text: /\s/.test(name) ? `@"${name}" ` : `@${name} `,
    start,
    label: name,
    detail: '',
  }));
}
