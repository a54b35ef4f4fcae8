import { randomUUID } from 'node:crypto';
import { readFileSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { FolderReport } from '../../protocol/folder.ts';
import { errorCode, isInside, isMissing } from '../files/disk.ts';
import { scratchFolder } from '../install/folders.ts';
import { sha256 } from '../install/identity.ts';

export const SETTINGS_FILES = ['.claude/settings.json', '.claude/settings.local.json'];
const CONFIGURATION_FILES = [...SETTINGS_FILES, '.mcp.json'];
const FINGERPRINTED = [
  ...CONFIGURATION_FILES,
  'CLAUDE.md',
  'CLAUDE.local.md',
  '.claude/CLAUDE.md',
  'AGENTS.md',
  ...['commands', 'skills', 'agents', 'rules', 'output-styles', 'hooks'].map((name) => `.claude/${name}`),
];

const MAX_ENTRIES = 20_000;
const MAX_READ_BYTES = 32 * 2 ** 20;

/** Settings that run a program, load more code or send requests elsewhere. */
const POWERFUL_SETTING =
  /^(env|statusLine|fileSuggestion|sandbox|agent|enabledPlugins|extraKnownMarketplaces)$|Helper$|Refresh$|Export$/;

const configuration = z.looseObject({
  hooks: z.record(z.string(), z.array(z.object({ hooks: z.array(z.unknown()).default([null]) }))).default({}),
  mcpServers: z.record(z.string(), z.unknown()).default({}),
  permissions: z
    .object({
      allow: z.array(z.string()).default([]),
      additionalDirectories: z.array(z.string()).default([]),
      defaultMode: z.string().optional(),
    })
    .prefault({}),
});

function addWhatItBrings(report: FolderReport, file: string, content: Buffer): void {
  const settings = configuration.parse(JSON.parse(new TextDecoder().decode(content).trim() || '{}'));
  for (const [event, matchers] of Object.entries(settings.hooks)) {
    report.hooks.push({ event, count: matchers.flatMap(({ hooks }) => hooks).length, file });
  }
  for (const name of Object.keys(settings.mcpServers)) report.servers.push({ name, file });
  const { allow, additionalDirectories, defaultMode } = settings.permissions;
  const granted = [
    ['allow', allow.map((rule) => rule.replace(/\(.*/s, ''))],
    ['directory', additionalDirectories],
    ['defaultMode', defaultMode ? [defaultMode] : []],
    ['setting', Object.keys(settings).filter((name) => POWERFUL_SETTING.test(name))],
  ] as const;
  for (const [kind, values] of granted) {
    for (const value of new Set(values)) report.permissions.push({ kind, value, file });
  }
}

/** Fingerprints what Claude Code would load from a folder, and says what that is. */
export function inspectFolder(path: string): FolderReport {
  const report: FolderReport = {
    path,
    scratch: path === scratchFolder(),
    fingerprint: '',
    files: {},
    hooks: [],
    servers: [],
    permissions: [],
    unreadable: [],
  };
  let entriesLeft = MAX_ENTRIES;
  let bytesLeft = MAX_READ_BYTES;

  function skip(file: string, reason: string, standIn: string): void {
    report.unreadable.push({ file, reason });
    report.files[file] = sha256(`${reason} ${standIn}`);
  }

  function visit(file: string, ancestors: string[]): void {
    const real = realpathSync.native(join(path, file));
    const stats = statSync(real, { bigint: true });
    // Unlike the modification time, the change time cannot be set back.
    const metadata = `${real} ${stats.ino} ${stats.size} ${stats.ctimeNs}`;
    if (!isInside(path, real)) return skip(file, 'a link out of the folder, which was not read', metadata);
    if (stats.isDirectory()) {
      const children = ancestors.includes(real) ? [] : readdirSync(real).sort();
      for (const child of children) if (--entriesLeft >= 0) tryToVisit(`${file}/${child}`, [...ancestors, real]);
      return;
    }
    if (!stats.isFile()) return skip(file, 'not a regular file', metadata);
    if (stats.size > bytesLeft) return skip(file, 'too large to read; its size and change time are checked', metadata);
    const content = readFileSync(real);
    bytesLeft -= content.length;
    report.files[file] = sha256(`${stats.mode & 0o100n} ${sha256(content)}`);
    try {
      if (CONFIGURATION_FILES.includes(file)) addWhatItBrings(report, file, content);
    } catch {
      report.unreadable.push({ file, reason: 'not valid settings, so what it brings is unknown' });
    }
  }

  function tryToVisit(file: string, ancestors: string[]): void {
    try {
      visit(file, ancestors);
    } catch (error) {
      if (!isMissing(error)) skip(file, `could not be read (${errorCode(error)})`, '');
    }
  }

  for (const file of FINGERPRINTED) tryToVisit(file, []);
  if (entriesLeft < 0) skip('.claude', `has over ${MAX_ENTRIES} files, too many to be confirmed`, randomUUID());
  return { ...report, fingerprint: sha256(JSON.stringify([path, report.files])) };
}

export function changedFiles(before: FolderReport, after: FolderReport): string[] {
  return Object.keys({ ...before.files, ...after.files }).filter((file) => before.files[file] !== after.files[file]);
}
