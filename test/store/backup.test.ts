import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { restoreBackup, writeBackup } from '../../app/store/backup.ts';
import { openIndexedDbStore } from '../../app/store/indexed-db.ts';
import { type Store, TABLES } from '../../app/store/store.ts';

const FIXTURE = readFileSync(new URL('../fixtures/backup/version-1.jsonl', import.meta.url), 'utf8');
const [header, conversation, flags, saved] = FIXTURE.trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const emptyStore = () => openIndexedDbStore({ name: crypto.randomUUID() });
const everythingIn = (store: Store) => Promise.all(TABLES.map((table) => store.list(table)));
const backupOf = (...lines: object[]) =>
  [{ ...header, lines: lines.length }, ...lines].map((line) => JSON.stringify(line)).join('\n');

async function restoredStore() {
  const store = await emptyStore();
  await restoreBackup(store, FIXTURE, 'backup.jsonl');
  return store;
}

test('restores the first version, also as an editor on Windows saves it', async () => {
  const store = await emptyStore();
  const text = `\uFEFF${FIXTURE.replaceAll('\n', '\r\n')}\r\n`;
  expect(await restoreBackup(store, text, 'backup.jsonl')).toEqual({ conversations: 1, present: 0, working: 3 });
  expect(await store.get('conversations', conversation.id)).toEqual(conversation.record);
  expect(await store.get('entries', `${conversation.id}/000000001`)).toMatchObject({ text: 'The pool ran dry.' });
  expect(await store.get('working', flags.key)).toEqual(flags.value);
});

test('a backup restores to the same contents, and restoring it again adds nothing', async () => {
  const [original, other] = [await restoredStore(), await emptyStore()];
  const text = (await writeBackup(original)).join('');
  await restoreBackup(other, text, 'backup.jsonl');
  expect(await restoreBackup(other, text, 'backup.jsonl')).toEqual({ conversations: 0, present: 1, working: 0 });
  expect(await everythingIn(other)).toEqual(await everythingIn(original));
});

const OPENS_BY_ITSELF = [
  { key: 'project', value: { kind: 'folder', name: 'private', folder: '/private' } },
  { key: 'open ', value: { request: { sources: [{ kind: 'path', path: '/private/a.log' }] } } },
  { key: 'recent', value: { projects: [{ folder: '/private' }], logs: [] } },
  {
    key: 'saved none',
    value: { logs: ['/private/a.log'], sourceRoots: ['/private'], topology: { path: '/private/g' } },
  },
];

test('writes no setting, trust, pairing or path that would be opened', async () => {
  const store = await emptyStore();
  for (const table of ['settings', 'pairing', 'folders'] as const) await store.put(table, 'private', 'private');
  for (const { key, value } of OPENS_BY_ITSELF) await store.put('working', key, value);
  expect((await writeBackup(store)).join('')).not.toContain('private');
});

test('restores no path that was added to a backup', async () => {
  const store = await emptyStore();
  await restoreBackup(store, backupOf(...OPENS_BY_ITSELF.map((row) => ({ kind: 'working', ...row }))), 'backup.jsonl');
  expect(JSON.stringify(await everythingIn(store))).not.toContain('private');
});

test('keeps a conversation that has gone on since the backup', async () => {
  const store = await restoredStore();
  await store.put('entries', `${conversation.id}/000000003`, { id: 3, kind: 'user', text: 'And then?' });
  const before = await everythingIn(store);
  await restoreBackup(store, FIXTURE, 'backup.jsonl');
  expect(await everythingIn(store)).toEqual(before);
});

test('keeps both sides of whatever differs', async () => {
  const store = await restoredStore();
  const text = backupOf(
    { ...conversation, entries: { ...conversation.entries, '000000003': { id: 3, text: 'Elsewhere' } } },
    { ...flags, value: [{ ...flags.value[0], note: 'Seen elsewhere' }] },
    { ...saved, value: { filters: [{ name: 'Slow', where: 'latency_ms>900' }] } },
  );
  await restoreBackup(store, text, 'backup.jsonl');
  expect(await restoreBackup(store, text, 'backup.jsonl')).toEqual({ conversations: 0, present: 1, working: 0 });

  expect((await store.list('conversations')).map(({ value }) => value)).toMatchObject([
    conversation.record,
    { id: `${conversation.id}-2`, title: 'Why did checkout fail? (restored)', sessionId: null },
  ]);
  expect(await store.count('entries')).toBe(7);
  expect(await store.get('working', flags.key)).toMatchObject([{ note: 'First timeout\nSeen elsewhere' }]);
  expect(await store.get('working', saved.key)).toMatchObject({
    filters: [
      { name: 'Slow', where: 'latency_ms>200' },
      { name: 'Slow (restored)', where: 'latency_ms>900' },
    ],
  });
});

test.each([
  ['from a newer version', FIXTURE.replace('"version":1', '"version":2'), 'old.jsonl was written by a newer Inquest'],
  ['that is empty', '', 'old.jsonl is not an Inquest backup'],
  ['of another kind', '{"level":"info"}\n', 'old.jsonl is not an Inquest backup'],
  ['that was cut between lines', FIXTURE.split('\n').slice(0, 3).join('\n'), 'old.jsonl is incomplete'],
  ['that was cut in a line', FIXTURE.slice(0, -20), 'Line 5 of old.jsonl is damaged'],
  ['with a setting in it', backupOf(conversation, { kind: 'settings', key: 'assistant', value: {} }), 'Line 3'],
  ['with flags that are not flags', backupOf(conversation, { ...flags, value: 'none' }), 'Line 3'],
])('refuses a file %s by name, and changes nothing', async (_, text, message) => {
  const store = await emptyStore();
  await expect(restoreBackup(store, text, 'old.jsonl')).rejects.toThrow(message);
  expect((await everythingIn(store)).flat()).toEqual([]);
});
