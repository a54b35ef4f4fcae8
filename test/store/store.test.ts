import 'fake-indexeddb/auto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openDB } from 'idb';
import { describe, expect, test, vi } from 'vitest';
import { openFolderStore } from '../../app/headless/folder-store.ts';
import { openIndexedDbStore } from '../../app/store/indexed-db.ts';
import { loadMaskKey } from '../../app/store/mask-key.ts';
import { openSettings } from '../../app/store/settings.ts';
import { STORE_VERSION } from '../../app/store/store.ts';
import { temporaryFolder } from '../support/helper.ts';

const kinds = {
  IndexedDB:
    (name = crypto.randomUUID()) =>
    () =>
      openIndexedDbStore({ name }),
  'a folder':
    (root = temporaryFolder()) =>
    async () =>
      openFolderStore(root),
};

describe.each(Object.entries(kinds))('a store in %s', (_, place) => {
  test('gives back what was stored, to a later run too', async () => {
    const open = place();
    const key = `Ünï/code ${'x'.repeat(400)}`;
    await (await open()).put('working', key, { a: [1, null] });
    const later = await open();
    expect(await later.list('working')).toEqual([{ key, value: { a: [1, null] } }]);
    expect(await later.get('working', key.toLowerCase())).toBeUndefined();
  });

  test('lists, counts and deletes by prefix, in key order', async () => {
    const store = await place()();
    for (const key of ['b/3', 'a/1', 'b/1', 'b/2', 'c/1']) await store.put('entries', key, key);
    const keys = async (range) => (await store.list('entries', range)).map(({ key }) => key);
    expect(await keys({ prefix: 'b/' })).toEqual(['b/1', 'b/2', 'b/3']);
    expect(await keys({ prefix: 'b/', before: 'b/3', last: 1 })).toEqual(['b/2']);
    expect(await store.count('entries', { prefix: 'b/' })).toBe(3);
    await store.deleteAll('entries', 'b/');
    expect(await keys()).toEqual(['a/1', 'c/1']);
  });

  test('gives two windows that start together the same mask key', async () => {
    const open = place();
    const [first, second] = await Promise.all([open().then(loadMaskKey), open().then(loadMaskKey)]);
    expect(first).toBe(second);
  });

  test('reads a damaged setting as its safe default and keeps the others', async () => {
    const store = await place()();
    await store.put('settings', 'verbs', { maskSecrets: 'no', createProjects: true });
    expect((await openSettings(store)).value.get()).toMatchObject({ maskSecrets: true, createProjects: true });
  });
});

describe('IndexedDB', () => {
  test('refuses a newer version by name and leaves it untouched', async () => {
    const newer = await openDB('newer', STORE_VERSION + 1, {
      upgrade: (db) => void db.createObjectStore('x').put(1, 'k'),
    });
    await expect(openIndexedDbStore({ name: 'newer' })).rejects.toThrow(/newer Inquest/);
    expect(await newer.get('x', 'k')).toBe(1);
  });

  test('makes way for an upgrade in another window, and says that it can no longer save', async () => {
    const store = await openIndexedDbStore({ name: 'upgraded' });
    await openDB('upgraded', STORE_VERSION + 1);
    await expect(store.put('working', 'k', 1)).rejects.toThrow(/another window.*Reload/);
    expect(store.problem.get()).toMatch(/Reload/);
  });

  test('follows a setting that another window changes', async () => {
    const [here, there] = await Promise.all(
      [1, 2].map(() => openIndexedDbStore({ name: 'shared' }).then(openSettings)),
    );
    await there.update({ maskPersonalData: true });
    await vi.waitFor(() => expect(here.value.get().maskPersonalData).toBe(true), 10_000);
  });
});

describe('a folder', () => {
  test('refuses a newer version by name and leaves it untouched', () => {
    const root = temporaryFolder();
    writeFileSync(join(root, 'version.json'), '99');
    expect(() => openFolderStore(root)).toThrow(/newer Inquest/);
    expect(readFileSync(join(root, 'version.json'), 'utf8')).toBe('99');
  });

  test('is readable by its owner alone', async () => {
    const root = temporaryFolder();
    await openFolderStore(root).put('entries', 'k', 1);
    expect(statSync(join(root, 'entries')).mode & 0o077).toBe(0);
  });
});
