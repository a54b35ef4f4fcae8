import { execFile } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { bareEnvironment, temporaryFolder } from '../support/helper.ts';

const run = promisify(execFile);
const INSTALL_MS = 600_000;

/** The user's npm settings, without those that `npm test` hands down about this package. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(?:npm_(?:package|lifecycle|config_local_prefix)|NODE_ENV|VITEST)/.test(name),
  ),
);

async function installGlobally(args: string[]) {
  const [prefix, cwd] = [temporaryFolder(), temporaryFolder()];
  await run('npm', [...args, '--prefer-offline'], { cwd, env: { ...env, npm_config_prefix: prefix } });
  const inquest = async (...line: string[]) =>
    (await run(join(prefix, 'bin/inquest'), line, { cwd, env: bareEnvironment(cwd) })).stdout;
  const sample = join(prefix, 'lib/node_modules/inquest/dist/app/samples/shop');

  expect(await inquest('verify')).toMatch(/local build/i);
  const reply = JSON.parse(
    await inquest('run', sample, '--verb', 'aggregate', '--input', '{"where":"/pool/ level:error"}'),
  );
  expect(reply.result.total).toBeGreaterThan(0);
}

test('a packed tarball is small and installs a working inquest, sample included', { timeout: INSTALL_MS }, async () => {
  const folder = temporaryFolder();
  const { stdout } = await run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder], { env });
  const tarball = join(folder, stdout.trim().split('\n').at(-1));
  expect(statSync(tarball).size).toBeLessThan(5e6);
  await installGlobally(['install', '-g', tarball]);
});

test('the README’s command installs a working inquest from a git URL', { timeout: INSTALL_MS }, async () => {
  const [, command] = /^npm (install .*git\+)\S+/m.exec(readFileSync('README.md', 'utf8'));
  await installGlobally((command + pathToFileURL('.').href).split(' '));
});
