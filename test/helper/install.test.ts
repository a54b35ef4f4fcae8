import { spawnSync } from 'node:child_process';
import { appendFileSync, chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loginService } from '../../helper/extras/login-service.ts';
import { distFolder } from '../../helper/install/folders.ts';
import { manifestText } from '../../scripts/write-manifest.ts';
import { PINNED_CLAUDE, bareEnvironment } from '../support/helper.ts';
import { folderWith, writeFiles } from './rig.ts';

/** A copy of the build, to be altered. */
function install() {
  const home = folderWith({ 'package.json': { type: 'module' } });
  const dist = join(home, 'dist');
  cpSync(distFolder, dist, { recursive: true });
  const env: Record<string, string> = bareEnvironment(home);
  const node = (...args: string[]) => spawnSync(process.execPath, args, { env, encoding: 'utf8', timeout: 60_000 });
  return { home, dist, env, node, inquest: (...args: string[]) => node(join(dist, 'cli/inquest.js'), ...args) };
}

describe('the manifest', () => {
  test('names a changed, an added and a missing file, and the helper then refuses to start', () => {
    const { dist, inquest } = install();
    expect(inquest('verify')).toMatchObject({ status: 0, stdout: expect.stringContaining('a local build') });
    writeFiles(dist, { 'app/old.js': '' });
    writeFileSync(join(dist, 'manifest.json'), manifestText(dist));
    rmSync(join(dist, 'app/old.js'));
    appendFileSync(join(dist, 'cli/supervisor.js'), '\n');
    writeFiles(dist, { 'app/extra.js': '' });
    const stderr = expect.stringMatching(/old\.js is missing.*supervisor\.js was changed.*extra\.js was added/s);
    expect(inquest('verify')).toMatchObject({ status: 1, stderr });
    expect(inquest('--no-open', '--port', '0')).toMatchObject({ status: 1, stdout: '', stderr });
  });

  test('keeps an altered install from running a script, Claude Code or a query of a cluster', () => {
    const { dist, inquest } = install();
    appendFileSync(join(dist, 'cli/supervisor.js'), '\n');
    const refused = { status: 1, stdout: '', stderr: expect.stringContaining('supervisor.js was changed') };
    expect(inquest('run')).toMatchObject(refused);
    expect(inquest('mcp')).toMatchObject(refused);
    expect(inquest('ask', 'Why?', '--claude', PINNED_CLAUDE)).toMatchObject(refused);
    expect(inquest('query', 'http://127.0.0.1:1/logs')).toMatchObject(refused);
  });

  test('of a release names its signer, and cannot be rewritten to fit altered files', () => {
    const { home, dist, node, inquest } = install();
    const release = (...args: string[]) => node('--import=tsx', 'scripts/release.ts', '--dist', dist, ...args);
    expect(release('--new-key', 'key.pem').stderr).toContain('outside the repository');
    release('--new-key', join(home, 'key.pem'));
    const [signer = ''] = /\w{64}/.exec(release('--key', join(home, 'key.pem')).stdout) ?? [];
    expect(JSON.parse(inquest('verify', '--json', '--signer', signer).stdout)).toMatchObject({ ok: true, signer });

    appendFileSync(join(dist, 'cli/supervisor.js'), '\n');
    writeFileSync(join(dist, 'manifest.json'), manifestText(dist));
    expect(inquest('verify').stderr).toContain('not the one signed');
    rmSync(join(dist, 'manifest.sig'));
    expect(inquest('verify', '--signer', signer)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('a local build'),
    });
  });
});

test('doctor finds Claude Code off a bare PATH, and says how to sign in', () => {
  const { home, env, inquest } = install();
  writeFiles(home, {
    '.local/bin/claude': `#!/usr/bin/env node\nrequire('child_process').execFileSync(${JSON.stringify(PINNED_CLAUDE)}, process.argv.slice(2), { stdio: 'inherit' });`,
    '.local/package.json': {},
  });
  chmodSync(join(home, '.local/bin/claude'), 0o755);
  env.PATH = folderWith();
  const signedOut = inquest('doctor', '--port', '0');
  expect(signedOut.status).toBe(1);
  expect(signedOut.stdout).toMatch(/ok +claude +2\.\S+ at .*\.local\/bin\/claude\nproblem +sign-in .*Run `claude`/);
  env.ANTHROPIC_API_KEY = 'dummy';
  expect(JSON.parse(inquest('doctor', '--port', '0', '--json').stdout).ok).toBe(true);
});

describe('the login service', () => {
  test.runIf(process.platform === 'linux')(
    'is a systemd user unit that holds no secret, and leaves nothing if it fails',
    () => {
      const { home, env, inquest } = install();
      const unit = join(home, '.config/systemd/user/inquest.service');
      writeFiles(home, { 'bin/systemctl': `#!/bin/sh\necho "$*" >> "$HOME/calls"\n[ ! -e "$HOME/broken" ]` });
      chmodSync(join(home, 'bin/systemctl'), 0o755);
      Object.assign(env, { PATH: join(home, 'bin'), INQUEST_API_KEY: 'SECRET', ANTHROPIC_API_KEY: 'SECRET' });

      expect(inquest('service', 'install', '--port', '9000', '--claude', '/a b/100%$x').status).toBe(0);
      expect(readFileSync(unit, 'utf8')).toContain('"--background" "--port" "9000" "--claude" "/a b/100%%$$x"');
      expect(readFileSync(unit, 'utf8')).not.toContain('SECRET');
      inquest('service', 'uninstall');
      expect(readFileSync(join(home, 'calls'), 'utf8')).toMatch(/enable --now inquest\n--user disable --now inquest/);
      expect(existsSync(unit)).toBe(false);

      writeFiles(home, { broken: '' });
      expect(inquest('service', 'install')).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('not installed'),
      });
      expect(existsSync(unit)).toBe(false);
    },
  );

  test('keeps an awkward path whole for launchd and for Task Scheduler', () => {
    vi.stubEnv('INQUEST_STATE_DIR', folderWith());
    onTestFinished(() => void vi.unstubAllEnvs());
    const parser = new XMLParser({ htmlEntities: true });
    const flags = ['--claude', '/R&D <x>/claude'];
    const { plist } = parser.parse(loginService(flags, 'darwin').content.toString());
    expect(plist.dict.array.string.slice(-2)).toEqual(flags);
    const { Task } = parser.parse(loginService(flags, 'win32').content.toString('utf16le'));
    expect(Task.Actions.Exec.Arguments).toContain('"--claude" "/R&D <x>/claude"');
  });
});
