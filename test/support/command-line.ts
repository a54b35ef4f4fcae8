import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { bareEnvironment, INQUEST, temporaryFolder } from './helper.ts';

/** A new folder holding these files, by relative path. */
export function folderWith(files: Record<string, string | Uint8Array>) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const jsonLines = (values: unknown[]) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

interface Options {
  cwd?: string;
  home?: string;
  env?: Record<string, string>;
  stdin?: string | Uint8Array;
}

/** Starts the built command line in an environment built from nothing. */
export function startInquest(args: string[], { home = temporaryFolder(), cwd = home, env }: Options = {}) {
  return spawn(process.execPath, [INQUEST, ...args], { cwd, env: { ...bareEnvironment(home), TZ: 'UTC', ...env } });
}

/** Runs the built command line to its end. `json` is each line of its output, parsed. */
export async function inquest(args: string[], options: Options = {}) {
  const child = startInquest(args, options);
  child.stdin.on('error', () => {}).end(options.stdin);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return {
    status,
    stdout,
    stderr,
    get json() {
      return stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  };
}
