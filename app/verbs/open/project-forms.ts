import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { PROJECT_FILE } from '../../../protocol/files.ts';
import { relativeTo, within } from '../../workspace/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { quoted, type Result } from '../verb.ts';
import { type Form, type OpenCall, realPathOf } from './form.ts';
import { whenRead } from './log-forms.ts';

const SOURCE_FOLDER = /^(?:src|source|lib|app|pkg|cmd|internal)$/;

export const projectForm: Form = {
  keys: ['project'],
  takes: ['create'],
  prepare({ project = '', create }, workspace) {
    if (create === true) return previewCall(project, workspace);
    if (create) return createCall(project, create, workspace);
    return {
      action: `open the project ${quoted(project)}`,
      consequence: 'The open log closes, and Claude can read the project’s logs and source.',
      run: () => switching(workspace, async () => workspace.session.openProject(await realPathOf(project, workspace))),
    };
  },
};

export const closeForm: Form = {
  keys: ['close'],
  prepare: ({ close }, workspace) => ({
    action: close === 'all' ? 'close the log and the baseline' : `close the ${close}`,
    consequence:
      close === 'graph'
        ? 'The project no longer names a GraphML file. No file is deleted, and flags are kept.'
        : 'No file is changed, and flags are kept.',
    async run() {
      if (close === 'baseline' || close === 'all') await workspace.baseline.close();
      if (close === 'log' || close === 'all') await workspace.session.closeLog();
      if (close === 'graph') await workspace.topology.graphml.close();
      if (close === 'project') return switching(workspace, () => workspace.session.closeProject());
      return { closed: close };
    },
  }),
};

export const restoreForm: Form = {
  keys: ['restore'],
  prepare({ restore }, workspace) {
    const { session, hasWindow } = workspace;
    if (!hasWindow) throw new Error('Only a window remembers what was open, and there is none. Pass log or project.');
    if (restore === 'last') {
      return {
        action: 'reopen the project and log that you last worked in',
        consequence: 'They take the place of what is open, and Claude can read them.',
        run: () => switching(workspace, () => session.restore()),
      };
    }
    return {
      action: 'dismiss the offers to open a project or a log',
      consequence: 'Nothing is opened or closed.',
      async run() {
        const offers = session.offers.get();
        for (const offer of offers) session.dismiss(offer);
        return { dismissed: offers.length };
      },
    };
  },
};

function previewCall(written: string, workspace: Workspace): OpenCall {
  return {
    action: `look in ${quoted(written)} to plan a project there`,
    consequence: 'Claude sees the names of its source folders. Nothing is written.',
    run: () => offerFor(written, workspace),
  };
}

function createCall(
  written: string,
  create: { offerDigest: string; sourceRoots?: string[] },
  workspace: Workspace,
): OpenCall {
  return {
    effect: 'newProject',
    action: `create a project in ${quoted(written)}`,
    consequence: `It writes ${PROJECT_FILE} there, and opens the project.`,
    async run() {
      const { folder, offerDigest, sourceRoots: found } = await offerFor(written, workspace);
      if (offerDigest !== create.offerDigest)
        throw new Error('That preview is out of date. Call again with create: true.');
      const roots = await workspace.files.realPaths((create.sourceRoots ?? found).map((root) => within(folder, root)));
      const sourceRoots = roots.map((root) => relativeTo(folder, root));
      if (sourceRoots.includes(null))
        throw new Error('A new project’s source roots must lie in its folder. Add others with source_root.');
      return switching(workspace, () => workspace.session.createProject(folder, { sourceRoots }));
    },
  };
}

async function offerFor(
  written: string,
  workspace: Workspace,
): Promise<{ folder: string; sourceRoots: string[]; offerDigest: string }> {
  const folder = await realPathOf(written, workspace);
  if (await workspace.files.resolve(PROJECT_FILE, folder))
    throw new Error(`${folder} is a project already. Open it without create.`);
  const { entries } = await workspace.files.browse(folder);
  const sourceRoots = entries
    .flatMap(({ kind, name }) => (kind === 'folder' && SOURCE_FOLDER.test(name) ? name : []))
    .toSorted();
  const offerDigest = bytesToHex(sha256(utf8ToBytes(JSON.stringify([folder, sourceRoots])))).slice(0, 16);
  return { folder, sourceRoots, offerDigest };
}

/** Says what a switch replaced, and how to get it back. */
export async function switching({ projects, logs, session }: Workspace, change: () => Promise<void>): Promise<Result> {
  const [project, log] = [projects.current.get(), logs.current.get()];
  await change();
  const opened = logs.current.get();
  const paths = log?.request.sources.flatMap((source) => (source.kind === 'path' ? source.path : [])) ?? [];
  return {
    project: projects.current.get()?.name ?? null,
    log: opened ? await whenRead(Promise.resolve(opened)) : null,
    warning: session.problem.get() ?? undefined,
    replaced: { project: project?.name, log: log?.name },
    undo: project?.kind === 'folder' ? { project: project.folder } : paths.length > 0 ? { logs: paths } : undefined,
  };
}
