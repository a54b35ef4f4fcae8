import type { Files } from '../link/files.ts';
import type { Core } from './core.ts';
import { contains, relativeTo, within } from './paths.ts';

/** The one folder in which verbs write files and read CSV. Real paths decide, so a link cannot lead out of it. */
export interface Exchange {
  /** Where a new file would go. Rejects if it lies outside or exists: call it before slow work. */
  plan(path: string): Promise<string>;
  /** Never over an existing file. Gives the real path. */
  write(path: string, content: Parameters<Files['create']>[1]): Promise<{ path: string; bytes: number }>;
  /** The real path of a file that is there, granted for reading. */
  locate(path: string): Promise<string>;
}

export function createExchange({ files, settings, projects, hasWindow }: Core): Exchange {
  /** A project can name a folder of its own for this, but cannot turn exchange on. */
  async function currentFolder(): Promise<string> {
    const { exchangeFolder } = settings.value.get();
    if (exchangeFolder === null) throw new Error(`File exchange is off. ${whereToTurnOn(hasWindow, '--exchange DIR')}`);
    const project = projects.current.get();
    const { exchange } = projects.document.get();
    let folder = exchangeFolder;
    if (hasWindow && project?.kind === 'folder' && exchange !== undefined) {
      const [own = ''] = await files.realPaths([`${project.folder}/${exchange}`]);
      // A hidden folder, or the project's own, is where a new file would become a hook, a rule or an instruction.
      if (/^(?!\.)(?!.*\/\.)/.test(relativeTo(project.folder, own) ?? '.')) folder = own;
    }
    return (await files.grant(folder, 'exchange')).path;
  }

  async function place(path: string): Promise<string> {
    const folder = await currentFolder();
    const [real = ''] = await files.realPaths([within(folder, path)]);
    if (real === folder || !contains(folder, real)) {
      throw new Error(`${path} is not in the exchange folder, ${folder}. Give a file's name, such as report.pdf.`);
    }
    return real;
  }

  async function plan(path: string): Promise<string> {
    const real = await place(path);
    if (await files.resolve(real))
      throw new Error(`${real} already exists, and is never overwritten. Choose another name.`);
    return real;
  }

  return {
    plan,
    async write(path, content) {
      const created = await files.create(await plan(path), content);
      return { path: created.path, bytes: created.size };
    },
    async locate(path) {
      const real = await place(path);
      if (!(await files.resolve(real)))
        throw new Error(`There is no ${real}. Put the file in the exchange folder first.`);
      return real;
    },
  };
}

export function whereToTurnOn(hasWindow: boolean, option: string): string {
  return hasWindow ? 'The user can turn it on in Settings, under Files.' : `Pass ${option} to turn it on.`;
}
