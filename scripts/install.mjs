// Installs the dependencies when they are missing or older than the lock file.
// Plain JavaScript, because on a fresh clone nothing that runs TypeScript is there yet.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

const modifiedMs = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modifiedMs('node_modules/.package-lock.json') < modifiedMs('package-lock.json')) {
  const { status } = spawnSync('npm ci --global=false --include=dev', { shell: true, stdio: ['ignore', 2, 2] });
  process.exitCode = status ?? 1;
}
