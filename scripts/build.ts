// Builds everything that ships into dist. `cli` or `app` as an argument builds that part alone.
import { chmodSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { BuildOptions } from 'rolldown';
import { buildKernels } from './build-kernels.ts';
import { greenhouseLog } from './samples/greenhouse-log.ts';
import { shopLog } from './samples/shop-log.ts';
import { writeManifest } from './write-manifest.ts';

const SOURCES = ['app', 'helper', 'protocol', 'public', 'scripts', 'package-lock.json', 'vite.config.ts'];
const STAMP = 'node_modules/.inquest-built';

function newestChangeMs(path: string): number {
  const stats = statSync(path);
  if (!stats.isDirectory()) return stats.mtimeMs;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => newestChangeMs(join(path, name))));
}

function isStale(): boolean {
  if (!existsSync(STAMP) || !existsSync('dist')) return true;
  return Math.max(...SOURCES.map(newestChangeMs)) > statSync(STAMP).mtimeMs;
}

async function buildCommandLine(): Promise<void> {
  const { build } = await import('rolldown');
  rmSync('dist/cli', { recursive: true, force: true });
  const options = { platform: 'node', external: ['@napi-rs/keyring'] } satisfies BuildOptions;
  // Node starts CommonJS, and less text, faster. Names are kept, for the sake of stack traces.
  const output = { dir: 'dist/cli', format: 'cjs', minify: { mangle: false, compress: true } } as const;
  await build([
    { ...options, input: { inquest: 'helper/main.ts', supervisor: 'helper/claude/supervisor.ts' }, output },
    { ...options, input: 'app/headless/engine/scan-worker.ts', output: { ...output, codeSplitting: false } },
  ]);
  writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
  chmodSync('dist/cli/inquest.js', 0o755);
}

async function buildApp(): Promise<void> {
  const { build } = await import('vite');
  await build({ logLevel: 'warn' });
  writeFileSync('dist/app/samples/shop/shop.log', shopLog());
  writeFileSync('dist/app/samples/greenhouse/greenhouse.log', greenhouseLog());
}

const { values, positionals } = parseArgs({ options: { 'if-stale': { type: 'boolean' } }, allowPositionals: true });
const [only] = positionals;
if (!values['if-stale'] || isStale()) {
  await buildKernels();
  if (only !== 'app') await buildCommandLine();
  if (only !== 'cli') await buildApp();
  writeManifest('dist');
  if (!only) writeFileSync(STAMP, '');
}
