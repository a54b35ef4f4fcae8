import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const INQUEST = fileURLToPath(new URL('../../dist/cli/inquest.js', import.meta.url));
export const PINNED_CLAUDE = fileURLToPath(new URL('../../node_modules/.bin/claude', import.meta.url));

export interface HelperOptions {
  /** Logs and flags for the launcher. */
  args?: string[];
  /** Added to an environment built from nothing: the mock API's address and a dummy key, say. */
  env?: Record<string, string>;
  /** With `port`, to start the same install again. A home that is passed in is not deleted. */
  home?: string;
  port?: number;
  cwd?: string;
  claude?: string;
}

export const temporaryFolder = () => realpathSync(mkdtempSync(join(tmpdir(), 'inquest-')));

export const bareEnvironment = (home: string) => ({
  HOME: home,
  PATH: [dirname(process.execPath), '/usr/bin', '/bin'].join(':'),
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
});

/** Starts the built helper on a free port, with a temporary home and the pinned `claude`. */
export async function startHelper(options: HelperOptions = {}) {
  const home = options.home ?? temporaryFolder();
  const env = { ...bareEnvironment(home), ...options.env };
  const cwd = options.cwd ?? home;
  const flags = ['--no-open', '--port', String(options.port ?? 0), '--claude', options.claude ?? PINNED_CLAUDE];
  const child = spawn(process.execPath, [INQUEST, ...(options.args ?? []), ...flags], { env, cwd });
  const exited = once(child, 'close');
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));

  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  /** The next launch URL that the helper prints, as it does when a window asks for a fresh code. */
  async function nextUrl(): Promise<string> {
    const { value } = await lines.next();
    if (value) return value;
    await exited;
    throw new Error(`The helper exited: ${stderr}`);
  }

  const url = await nextUrl();
  const { origin, port } = new URL(url);
  return {
    /** Carries a one-use launch code. */
    url,
    origin,
    port: Number(port),
    home,
    env,
    process: child,
    nextUrl,
    stderr: () => stderr,
    /** Runs a second `inquest`, which hands these arguments over, and gives its launch URL. */
    launch: (...args: string[]) =>
      execFileSync(process.execPath, [INQUEST, ...args, '--no-open', '--port', port], { env, cwd, stdio: 'pipe' })
        .toString()
        .trim(),
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      await exited;
      if (!options.home) rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export type RunningHelper = Awaited<ReturnType<typeof startHelper>>;
