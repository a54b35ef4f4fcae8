import { writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readArchive } from '../../app/workspace/bundles/archive.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { opened, VERSION_1 } from './investigation.ts';

const MEMBERS = unzipSync(VERSION_1());
const MANIFEST = strFromU8(MEMBERS['manifest.json']);
const zeros = (mebibytes: number) => new Uint8Array(mebibytes * 2 ** 20);
const withMembers = (members: object) => zipSync({ ...MEMBERS, ...members }, { level: 1 });
const without = (name: string) => zipSync(Object.fromEntries(Object.entries(MEMBERS).filter(([key]) => key !== name)));
const renamed = (zip: Uint8Array, from: string, to: string) =>
  Buffer.from(Buffer.from(zip).toString('latin1').replaceAll(from, to), 'latin1');

/** As a sender with a key of their own could make it. */
async function signedAnew(files, members: Record<string, Uint8Array>, change = (_manifest) => {}) {
  const manifest = JSON.parse(MANIFEST);
  for (const member of manifest.members.filter(({ path }) => path in members)) {
    member.sha256 = createHash('sha256').update(members[member.path]).digest('hex');
  }
  change(manifest);
  const text = JSON.stringify(manifest);
  const signature = JSON.stringify(await files.signBundle(text));
  return withMembers({ ...members, 'manifest.json': strToU8(text), 'signature.json': strToU8(signature) });
}

test.each([
  ['a changed member', () => withMembers({ 'notes.md': strToU8('All was well') }), 'notes.md was changed'],
  ['a changed log', () => withMembers({ 'logs/1.gz': gzipSync('fine\n') }), 'logs/1.gz was changed'],
  ['a missing member', () => without('topology.graphml'), 'topology.graphml is missing'],
  ['an extra member', () => withMembers({ 'run.sh': strToU8('') }), 'run.sh is an extra member'],
  [
    'a duplicate member',
    () => renamed(withMembers({ 'notes.mX': MEMBERS['notes.md'] }), 'notes.mX', 'notes.md'),
    'notes.md is a duplicate',
  ],
  ...['../up', '/etc/x', 'C:x', 'logs\\..\\x'].map((name) => [
    `a member called ${name}`,
    () => withMembers({ [name]: strToU8('x') }),
    `${name} escapes`,
  ]),
  ['an oversized member', () => withMembers({ 'notes.md': zeros(17) }), 'notes.md is oversized'],
  ['a bomb in the zip', () => withMembers({ 'logs/1.gz': zeros(90) }), 'logs/1.gz unpacks to far more'],
  ['a signed bomb', (files) => signedAnew(files, { 'logs/1.gz': gzipSync(zeros(8)) }), 'logs/1.gz unpacks to far more'],
  [
    'a declared bomb',
    (files) => signedAnew(files, {}, ({ log }) => (log.files[0].textBytes = 1e12)),
    'logs/1.gz unpacks to far more',
  ],
  ['signed nonsense', (files) => signedAnew(files, { 'work.json': strToU8('{}') }), 'work.json cannot be read'],
  [
    'a changed manifest',
    () => withMembers({ 'manifest.json': strToU8(MANIFEST.replace('Shop', 'Bank')) }),
    'the signature in signature.json does not match manifest.json',
  ],
  ['no signature', () => without('signature.json'), 'signature.json is missing'],
  ['a newer version', () => withMembers({ 'manifest.json': strToU8('{"version":2}') }), 'written by a newer Inquest'],
  ['a download that was cut short', () => VERSION_1().subarray(0, 300), 'manifest.json is damaged or cut short'],
  ['an empty file', () => '', 'it is not a zip file'],
])('refuses %s by name, and leaves the log open', async (_, make, message) => {
  const { workspace, call, path } = await openTestWorkspace();
  writeFileSync(path('bad.inquest'), await make(workspace.files));
  await expect(call('open', { bundle: path('bad.inquest') })).rejects.toThrow(message);
  expect(await call('aggregate')).toMatchObject({ total: 40 });
});

test('opens one that another tool zipped again, unchanged', async () => {
  expect((await opened(withMembers({ 'logs/': new Uint8Array() }))).reply.log.records).toBe(40);
});

test('takes no path or permission from a signed bundle', async () => {
  const { workspace } = await openTestWorkspace();
  const work = JSON.parse(strFromU8(MEMBERS['work.json']));
  work.charts[0].external = [{ path: 'private.csv', label: 'x', time: 't', value: 'v' }];
  const greedy = { ...work, sourceRoots: ['/'], logs: ['/'], exchange: 'out', topology: '/x', analyses: [] };
  const other = await opened(await signedAnew(workspace.files, { 'work.json': strToU8(JSON.stringify(greedy)) }));
  const { version: _, ...document } = other.workspace.projects.document.get();
  expect(Object.keys(document).toSorted()).toEqual(['charts', 'filters', 'focuses', 'formats', 'reports', 'walks']);
  expect(document.charts[0].external).toEqual([]);
});

test('whatever bytes are damaged, it is refused or yields exactly what was signed', async () => {
  const whole = VERSION_1();
  const position = fc.nat(whole.length - 1);
  const edits = fc.array(fc.tuple(position, fc.nat(255)), { maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(edits, fc.option(position, { freq: 2 }), async (changes, cut) => {
      const bytes = Uint8Array.from(whole);
      for (const [at, byte] of changes) bytes[at] = byte;
      const read = async (into: Uint8Array, from: number) => (
        into.set(bytes.subarray(from, from + into.length)),
        into.length
      );
      await readArchive({ stat: async () => ({ size: cut ?? bytes.length }), read, close() {} }).then(
        ({ members }) => expect([...members].map(essence)).toEqual(Object.entries(MEMBERS).map(essence)),
        (error) => expect(error.constructor.name, error.message).toBe('Refusal'),
      );
    }),
    { seed: 11, numRuns: 600 },
  );
});

const essence = ([name, bytes]) => (name === 'signature.json' ? JSON.parse(strFromU8(bytes)) : strFromU8(bytes, true));
