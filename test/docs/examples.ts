// The commands that the manual shows, and a shell to run them in.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { folderWith } from '../support/command-line.ts';
import { bareEnvironment, INQUEST, PINNED_CLAUDE } from '../support/helper.ts';
import { blocksOf, PAGES } from './pages.ts';

/** What the manual shows and no test of it runs, and why. Any other command in a block has to run. */
export const NOT_RUN = [
  { command: /^(?:codex|code) /, why: 'Neither is installed. The server that they register, `inquest mcp`, is run.' },
  { command: /^(?:npm install|micromamba) /, why: 'It downloads packages and installs them outside the test.' },
  {
    command: /^(?:\w+=\S+ )?(?:npm (?:start|test|run [\w:]+(?: --|$))|npx (?:vitest|playwright))/,
    why: 'It builds the clone, or runs these tests or the benchmark. The script or the file that it names must exist.',
  },
  { command: /^inquest windows --revoke/, why: 'It needs a paired browser. test/helper pairs one and revokes it.' },
  { command: /^inquest bundle$/, why: 'This is the text that a signature starts with, not a command.' },
];

/** Each command of the manual's blocks, with the output that is shown under it. A quote may span lines. */
export const EXAMPLES = PAGES.flatMap((page) =>
  blocksOf(page).flatMap(({ language, text }) => {
    const found = text.matchAll(language === 'sh' ? /^((?:[^'\n#]|'[^']*')+)/gm : /^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm);
    return [...found].map(([, command, shown]) => ({
      page,
      command: command.trim(),
      shown: language === 'console' ? shown : '',
    }));
  }),
);

export const isForCluster = (command: string) => /INQUEST_CLUSTER|search\.example\.com/.test(command);
export const isForRelease = (command: string) => /release\.ts|--signer/.test(command);

const SAMPLE = readFileSync('dist/app/samples/shop/shop.log');

/** A project with each log that the manual names. */
export function folderOfLogs(more = {}) {
  const analyses = blocksOf('docs/projects.md').flatMap(({ text }) =>
    text.includes('"steps"') ? JSON.parse(text) : [],
  );
  const start = SAMPLE.subarray(0, SAMPLE.indexOf('\n', 100_000) + 1);
  return folderWith({
    '.inquest/project.json': JSON.stringify({ version: 1, logs: ['app.log'], analyses }),
    'shop.log': SAMPLE,
    'app.log': SAMPLE,
    'bad.log': SAMPLE,
    'good.log': start,
    'worker.log.gz': gzipSync(start),
    'var/log/app/app.log': start,
    ...more,
  });
}

/** Stand-ins for the programs that would reach another machine or change this one. */
const PROGRAMS = {
  inquest: `exec "${process.execPath}" "\${INQUEST:-${INQUEST}}" "$@" $LAUNCH_FLAGS`,
  kubectl: 'cat good.log',
  ssh: 'shift 3; exec "$@"',
  systemctl: '',
  launchctl: '',
};
const bin = folderWith(
  Object.fromEntries(Object.entries(PROGRAMS).map(([name, line]) => [name, `#!/bin/sh\n${line}`])),
);
for (const name of Object.keys(PROGRAMS)) chmodSync(join(bin, name), 0o755);
symlinkSync(PINNED_CLAUDE, join(bin, 'claude'));

/** Runs a script in bash, with a new home. One that `launches` the helper is stopped once it has printed its address. */
export async function runInShell(script: string, { cwd = folderOfLogs(), env = {}, launches = false } = {}) {
  const bare = bareEnvironment(folderWith({}));
  const shell = spawn('bash', ['-eo', 'pipefail', '-c', script.replaceAll('=…', '=dummy')], {
    cwd,
    env: {
      ...bare,
      PATH: `${bin}:${bare.PATH}`,
      TZ: 'UTC',
      INQUEST_PORT: '0',
      LAUNCH_FLAGS: launches ? '--no-open' : '',
      ...env,
    },
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  if (launches) shell.stdout.once('readable', () => shell.exitCode ?? process.kill(-shell.pid!, 'SIGTERM'));
  const [stdout, stderr, [status]] = await Promise.all([
    textOf(shell.stdout),
    textOf(shell.stderr),
    once(shell, 'close'),
  ]);
  return { stdout, stderr, status };
}
