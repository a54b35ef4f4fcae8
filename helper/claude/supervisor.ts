// The parent of `claude`, as a program of its own. When the helper's channel closes, for whatever reason, it ends
// `claude` and every descendant. Left alone, `claude` would finish its turn, and a command could outlive it.
import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { TREE_VARIABLE, killTree, treeMembers } from './process-tree.ts';

/** Time for `claude` to save its history and its running cost. */
const GRACE_MS = 2000;

const [mark = '', cwd, settingsPath = '', program = '', ...args] = process.argv.slice(2);
process.once('exit', () => rmSync(settingsPath, { force: true }));
if (!process.connected) process.exit(1);
const env = { ...process.env, [TREE_VARIABLE]: mark };
const child = spawn(program, [...args, `--settings=${settingsPath}`], {
  cwd,
  env,
  stdio: 'inherit',
  windowsHide: true,
});
let members: number[] = [];

function finish(status: number): never {
  killTree(mark, members);
  process.exit(status);
}

function end(): void {
  // Listed first: a descendant that cleared its environment is found only through its parent.
  members = treeMembers(mark, child.pid ? [child.pid] : []);
  if (process.platform === 'win32') finish(0);
  child.kill('SIGTERM');
  setTimeout(() => finish(0), GRACE_MS);
}

child.once('error', (error) => {
  console.error(error.message);
  finish(127);
});
child.once('exit', (status, signal) => {
  if (signal) console.error(`It was ended by ${signal}.`);
  finish(status ?? 1);
});
for (const event of ['disconnect', 'SIGTERM', 'SIGINT', 'SIGHUP']) process.once(event, end);
