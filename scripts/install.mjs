// Installs the dependencies when one is missing or differs from the lock file.
// Plain JavaScript, because on a fresh clone nothing that runs TypeScript is there yet.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {});
const npm = (line) => spawnSync(`npm ${line} --global=false`, { shell: true, stdio: ['ignore', 2, 2] }).status === 0;

const { packages } = readJson('package-lock.json');
const isInstalled = (name) =>
  readJson(`node_modules/${name}/package.json`).version === packages[`node_modules/${name}`].version;

if (!Object.keys(packages[''].devDependencies).every(isInstalled)) {
  // Our own `prepare` would run this again. Only the tests' `claude` needs its install script.
  const installed = npm('ci --include=dev --ignore-scripts') && npm('rebuild @anthropic-ai/claude-code');
  process.exitCode = installed ? 0 : 1;
}
