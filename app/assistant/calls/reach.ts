// Which files a hosted call reaches: those that Safe must not show unmasked, and those that Full may open unasked.
import * as z from 'zod';
import { helperOf } from '../../link/link.ts';
import type { ToolCall } from '../../review/finding.ts';
import { realPathOf } from '../../verbs/open/form.ts';
import { contains } from '../../workspace/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Setup } from '../conversation/setup.ts';

const LISTED_FILES = 20_000;
const LOG_NAME =
  /(?:\.(?:log|jsonl?|ndjson|logfmt|txt|out|err|csv|tsv|ya?ml)|[\\/_](?:log|syslog|messages))(?:[.-][\d-]+)*(?:\.(?:gz|zst))?$/i;
const MENTION = /(?:^|\s)@(?:"([^"]+)"|([^\s#]+))/g;

const onlyFiles = z.strictObject({
  log: z.string().optional(),
  logs: z.array(z.string()).optional(),
  graphml: z.string().optional(),
});

function openSources({ logs, baseline }: Workspace): { paths: string[]; names: string[] } {
  const sources = [logs, baseline].flatMap((slot) => slot.current.get()?.request.sources ?? []);
  return {
    paths: sources.flatMap((source) => (source.kind === 'path' ? source.path : [])),
    names: sources.flatMap((source) => (source.kind === 'local' ? source.name : [])),
  };
}

/** What Claude Code itself keeps Safe from reading. A dropped file has no path, so it goes by its name. */
export async function hiddenPaths(workspace: Workspace): Promise<string[]> {
  if (!workspace.maskSettings()) return [];
  const { paths, names } = openSources(workspace);
  return [...(await workspace.files.realPaths(paths)), ...names];
}

/** Why Safe must deny a Read or a Grep, if it must. */
export async function bypassesMask(call: ToolCall, cwd: string, workspace: Workspace): Promise<string | undefined> {
  if (!workspace.maskSettings()) return undefined;
  const { files, link } = workspace;
  const [{ maskBypass }, { home }] = await Promise.all([import('../../review/mask-bypass.ts'), helperOf(link)]);
  async function listFiles(path: string): Promise<string[] | undefined> {
    if ((await files.resolve(path))?.kind !== 'folder') return [path];
    const listing = await files.list(path, { recursive: true, limit: LISTED_FILES }).catch(() => undefined);
    return listing && !listing.truncated ? listing.entries.map((entry) => entry.path) : undefined;
  }
  const openLogs = await files.realPaths(openSources(workspace).paths);
  return maskBypass(call, { cwd, home, openLogs, listFiles, resolvePaths: (paths) => files.realPaths(paths) });
}

/** Claude Code reads an `@file` with no call that could be checked. Gives the first that Safe could not Read. */
export async function maskedMention(text: string, cwd: string, workspace: Workspace): Promise<string | undefined> {
  for (const [, quoted, bare = ''] of text.matchAll(MENTION)) {
    const path = quoted ?? bare.replace(/\W+$/, '');
    if (path && (await bypassesMask({ tool: 'Read', input: { file_path: path } }, cwd, workspace))) return path;
  }
  return undefined;
}

/** Whether an `open` names nothing but log or GraphML files in the process's folder or, from scratch, in the sample. */
export async function opensOnlyOwnLogs(
  input: unknown,
  folder: string,
  setup: Setup,
  workspace: Workspace,
): Promise<boolean> {
  const { data } = onlyFiles.safeParse(input);
  if (!data) return false;
  const [{ isCredential }, { home }] = await Promise.all([
    import('../../review/sensitive-paths.ts'),
    helperOf(workspace.link),
  ]);
  const project = workspace.projects.current.get();
  const inSample = setup.folder === null && project?.kind === 'sample' && contains(home, project.folder);
  const roots = inSample ? [folder, project.folder] : [folder];

  async function isOwn(written: string, name: RegExp): Promise<boolean> {
    const file = await realPathOf(written, workspace).then(
      (path) => workspace.files.resolve(path),
      () => null,
    );
    if (file?.kind !== 'file' || !name.test(file.path) || isCredential(file.path.replaceAll('\\', '/'))) return false;
    return roots.some((root) => contains(root, file.path));
  }

  const checks = [data.log ?? [], data.logs ?? []].flat().map((path) => isOwn(path, LOG_NAME));
  if (data.graphml !== undefined) checks.push(isOwn(data.graphml, /\.graphml$/i));
  return checks.length > 0 && (await Promise.all(checks)).every(Boolean);
}
