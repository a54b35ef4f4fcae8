import type { Profile } from '../../../protocol/claude-events.ts';
import type { FolderReport } from '../../../protocol/folder.ts';
import type { Question } from '../assistant.ts';
import { visibleLine } from '../calls/escapes.ts';

const NOT_CHECKED = [
  'What an MCP server’s program does',
  'Files that a CLAUDE.md imports with @',
  'CLAUDE.md in the folders above this one',
  'Scripts outside .claude/hooks that a hook runs',
];

const PERMISSIONS: Record<FolderReport['permissions'][number]['kind'], string> = {
  allow: 'Allows',
  directory: 'Adds the directory',
  defaultMode: 'Sets the default mode',
  setting: 'Sets',
};

type Hashes = FolderReport['files'];

function changedFiles(earlier: Hashes, now: Hashes): string[] {
  const [before, after] = [new Map(Object.entries(earlier)), new Map(Object.entries(now))];
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((file) => before.get(file) !== after.get(file))
    .map((file) => `${file} (${before.has(file) ? (after.has(file) ? 'changed' : 'removed') : 'new'})`);
}

function whatItBrings(report: FolderReport, earlier: Hashes | undefined): NonNullable<Question['lists']> {
  const lists = Object.entries({
    'Changed since you confirmed it': earlier ? changedFiles(earlier, report.files) : [],
    Hooks: report.hooks.map(({ event, count, file }) => `${event} (${count}), from ${file}`),
    'MCP servers': report.servers.map(({ name, file }) => `${name}, from ${file}`),
    'Permissions that it grants itself': report.permissions.map(
      ({ kind, value, file }) => `${PERMISSIONS[kind]} ${value}, from ${file}`,
    ),
    'Could not be read': report.unreadable.map(({ file, reason }) => `${file}: ${reason}`),
    'Not checked': NOT_CHECKED,
  });
  return lists.flatMap(([heading, items]) => (items.length > 0 ? { heading, items: items.map(visibleLine) } : []));
}

/** `earlier` holds the files as they were last confirmed. */
export function trustQuestion(report: FolderReport, profile: Profile, earlier?: Hashes): Question {
  const full = profile === 'full';
  const bringsNothing = report.hooks.length + report.servers.length + report.permissions.length === 0;
  return {
    topic: 'trust',
    title: earlier
      ? 'This folder has changed. Trust it again for Full?'
      : `Trust this folder for ${full ? 'Full' : 'Safe'}?`,
    paragraphs: [
      'Claude Code will read the folder’s CLAUDE.md as instructions.',
      full
        ? 'Starting also runs the folder’s hooks and MCP servers, before you send anything.'
        : 'It can read the files there, and can change or run nothing.',
      ...(full && bringsNothing ? ['No hook, MCP server or permission was found in it.'] : []),
      report.scratch
        ? 'No project of yours is open, so it works in a private, empty scratch folder:'
        : 'It works in your project’s folder:',
    ],
    path: visibleLine(report.path),
    lists: full ? whatItBrings(report, earlier) : undefined,
    choices: [
      { id: 'trust', label: 'Trust this folder' },
      { id: 'cancel', label: 'Don’t trust' },
    ],
  };
}
