import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { appendFileSync, readFileSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createFiles } from '../../app/link/files.ts';
import { createLocalLink } from '../../app/link/link.ts';
import { startLocalHelper } from '../../helper/scripted/local-helper.ts';
import { FILE_HEADERS, PROJECT_FILE, bytesRoute } from '../../protocol/files.ts';
import { folderWith, helperForTest, openWindow, writeFiles } from './rig.ts';

async function inWindow(home: string) {
  return openWindow((await helperForTest({ home })).url);
}

async function scripted(home: string) {
  vi.stubEnv('HOME', home);
  vi.stubEnv('XDG_CACHE_HOME', join(home, '.cache'));
  vi.stubEnv('INQUEST_STATE_DIR', join(home, 'state'));
  const link = await createLocalLink(startLocalHelper());
  onTestFinished(() => link.close().finally(() => vi.unstubAllEnvs()));
  return { link, files: createFiles(link) };
}

const refused = (code: string) => ({ code, message: expect.any(String) });

describe.each([
  ['in a window', inWindow],
  ['in scripted mode', scripted],
])('%s', (_, connect) => {
  async function setUp(content: Record<string, string> = {}) {
    const home = folderWith(content);
    return { ...(await connect(home)), home, at: (name: string) => join(home, name) };
  }

  test('serves any range exactly, and shows growth, rotation and deletion', async () => {
    const { link, files, at } = await setUp();
    const path = at('a b+%é#.log');
    const bytes = randomBytes(3 * 2 ** 20 + 7);
    writeFileSync(path, bytes);
    await files.grant(path, 'read');
    const range = (text: string) => link.fetch(bytesRoute(path), { headers: { range: `bytes=${text}` } });
    await fc.assert(
      fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(bytes.length), async (start, length) => {
        const got = Buffer.from(await (await range(`${start}-${start + length}`)).arrayBuffer());
        expect(got.equals(bytes.subarray(start, start + length + 1))).toBe(true);
      }),
      { seed: 1, numRuns: 25 },
    );

    const atEnd = await range(`${bytes.length}-`);
    expect([atEnd.status, atEnd.headers.get(FILE_HEADERS.size)]).toEqual([416, String(bytes.length)]);
    appendFileSync(path, 'more');
    const grown = await range(`${bytes.length}-`);
    expect([await grown.text(), grown.headers.get(FILE_HEADERS.id)]).toEqual([
      'more',
      atEnd.headers.get(FILE_HEADERS.id),
    ]);
    renameSync(path, `${path}.1`);
    await expect(range('0-')).rejects.toMatchObject(refused('missing'));
    writeFileSync(path, '');
    expect((await range('0-')).headers.get(FILE_HEADERS.id)).not.toBe(atEnd.headers.get(FILE_HEADERS.id));
  });

  test('reads nothing outside a grant, by .., a link, a like-named folder or a file swapped since', async () => {
    const { link, files, home, at } = await setUp({
      'logs/a.log': 'a',
      'logs-2/secret': 's',
      'one.log': '1',
      'two.log': '2',
    });
    symlinkSync(at('logs-2'), at('logs/link'));
    for (const name of ['logs', 'one.log', 'two.log']) await files.grant(at(name), 'read');
    rmSync(at('one.log'));
    symlinkSync(at('logs-2/secret'), at('one.log'));
    for (const name of ['logs/../logs-2/secret', 'logs/link/secret', 'logs-2/secret', 'one.log']) {
      await expect(files.readBytes(`${home}/${name}`)).rejects.toMatchObject(refused('notGranted'));
      await expect(files.readText(`${home}/${name}`)).rejects.toMatchObject(refused('notGranted'));
    }
    rmSync(at('two.log'));
    execFileSync('mkfifo', [at('two.log')]);
    await expect(files.readText(at('two.log'))).rejects.toThrow('not a regular file');

    expect(await files.readText(at('logs/a.log'))).toBe('a');
    await files.revoke(at('logs'), 'read');
    await expect(files.readText(at('logs/a.log'))).rejects.toMatchObject(refused('notGranted'));

    await files.signBundle('makes the identity');
    const identity = join((await link.request('welcome', {})).stateFolder, 'identity.pem');
    await files.grant(home, 'read');
    await expect(files.readText(identity)).rejects.toMatchObject(refused('notGranted'));
    for (const path of [identity, '/proc/self/environ']) {
      await expect(files.grant(path, 'read')).rejects.toMatchObject(refused('forbidden'));
    }
  });

  test('refuses home, its parents and folders of credentials as source roots, through links too', async () => {
    const { files, home, at } = await setUp({ '.ssh/keys/id': '', '.m2/repository/a': '', 'code/a.ts': '' });
    symlinkSync(at('.ssh'), at('innocent'));
    for (const root of ['~', dirname(home), '/', '~/.ssh', '~/.ssh/keys', '~/.m2', at('innocent'), '~/code/..']) {
      await expect(files.grant(root, 'source')).rejects.toMatchObject(refused('forbidden'));
    }
    for (const root of ['code', '.m2/repository'])
      expect((await files.grant(`~/${root}`, 'source')).path).toBe(at(root));
  });

  test('lists a folder to any depth, and says what it left out', async () => {
    const { files, at } = await setUp({
      'p/app.log': '',
      'p/old/App.log.1': '',
      'p/.git/HEAD': '',
      'p/x.ts': '',
      secret: '',
    });
    symlinkSync(at('secret'), at('p/out.log'));
    await expect(files.list(at('p'))).rejects.toMatchObject(refused('notGranted'));
    await files.grant(at('p'), 'read');
    const { entries, ...rest } = await files.list(at('p'), { recursive: true, containing: 'LOG' });
    expect(entries.map(({ name }) => name)).toEqual(['app.log', 'old/App.log.1']);
    expect(rest).toMatchObject({ truncated: false, skipped: ['out.log'] });
    expect(await files.list(at('p'), { recursive: true, limit: 2 })).toMatchObject({ truncated: true });
    expect((await files.browse('~')).entries).toContainEqual(expect.objectContaining({ name: 'p', kind: 'folder' }));
    expect(await files.resolve('out.log', at('p'))).toMatchObject({ path: at('secret'), kind: 'file', size: 0 });
    expect(await files.resolve('nothing', at('p'))).toBeNull();
  });

  test('creates files only in an exchange folder or a new project, and never over one', async () => {
    const { files, at } = await setUp({ 'out/kept.csv': 'kept', 'logs/a.log': '' });
    symlinkSync(at('logs'), at('out/link'));
    symlinkSync(at('logs/target'), at('out/dangling'));
    await files.grant(at('logs'), 'project');
    await files.grant(at('out'), 'exchange');
    const big = randomBytes(20 * 2 ** 20);
    expect((await files.create(at('out/deep/big.bin'), new Blob([big]))).size).toBe(big.length);
    expect(readFileSync(at('out/deep/big.bin')).equals(big)).toBe(true);
    await expect(files.readText(at('out/deep/big.bin'))).rejects.toMatchObject(refused('tooLarge'));

    for (const name of ['kept.csv', 'dangling']) {
      await expect(files.create(at(`out/${name}`), 'x')).rejects.toMatchObject(refused('exists'));
    }
    for (const name of ['../logs/new', 'link/new']) {
      await expect(files.create(`${at('out')}/${name}`, 'x')).rejects.toMatchObject(refused('notGranted'));
    }
    expect([readFileSync(at('out/kept.csv'), 'utf8'), readdirSync(at('logs'))]).toEqual(['kept', ['a.log']]);

    await expect(files.grant(at('logs'), 'newProject')).rejects.toThrow('is not empty');
    await files.grant(at('fresh'), 'newProject');
    expect((await files.create(at('fresh/.gitignore'), '')).size).toBe(0);

    await files.grant('~', 'exchange');
    for (const name of ['.bashrc', '.claude/settings.json', '.config/autostart/a.desktop']) {
      await expect(files.create(at(name), 'x')).rejects.toMatchObject(refused('forbidden'));
    }
  });

  test("writes a project's file whole, and not through a link that leaves it", async () => {
    const { files, home, at } = await setUp({ 'a/x': '', 'b/x': '' });
    await expect(files.writeProject(at('a'), '{}')).rejects.toMatchObject(refused('notGranted'));
    await files.grant(at('a'), 'project');
    await Promise.all(['1', '2', '3'].map((text) => files.writeProject(at('a'), text)));
    expect(await files.readText(at(`a/${PROJECT_FILE}`))).toBe('3');
    expect(readdirSync(at('a/.inquest'))).toEqual(['project.json']);

    writeFiles(home, { 'elsewhere/project.json': 'theirs' });
    symlinkSync(at('elsewhere'), at('b/.inquest'));
    await files.grant(at('b'), 'project');
    await expect(files.writeProject(at('b'), '{}')).rejects.toMatchObject(refused('forbidden'));
    expect(readFileSync(at('elsewhere/project.json'), 'utf8')).toBe('theirs');
  });
});
