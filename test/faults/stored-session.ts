// What a session leaves in the browser and in the helper's state folder: recorded once for each version, and laid out again.
import type { Page } from '@playwright/test';
import { createPrivateKey } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface Database {
  version: number;
  tables: Record<string, Record<string, unknown>>;
}

interface Session {
  database: Database;
  /** The state folder's files, by path. */
  files: Record<string, unknown>;
}

const fixture = (path: string) => fileURLToPath(new URL(`../fixtures/${path}`, import.meta.url));
const hex = (text: string) => Buffer.from(text).toString('hex');

/** PKCS #8 around a seed of sevens, so that the fixture holds no private key. */
const IDENTITY = Buffer.from(`302e020100300506032b657004220420${'07'.repeat(32)}`, 'hex');

/** Lays out the project with every section, and a state folder that holds only an identity. */
export function layOutProject(root: string) {
  const [project, state] = [join(root, 'shop'), join(root, 'state')];
  cpSync(fixture('project/version-1'), project, { recursive: true });
  mkdirSync(state, { mode: 0o700 });
  const identity = createPrivateKey({ key: IDENTITY, format: 'der', type: 'pkcs8' });
  writeFileSync(join(state, 'identity.pem'), identity.export({ type: 'pkcs8', format: 'pem' }));
  return { project, state, env: { INQUEST_STATE_DIR: state } };
}

export function saveSession(root: string, database: Database) {
  const state = join(root, 'state');
  const files = readdirSync(state, { recursive: true, encoding: 'utf8' })
    .filter((path) => /^(pairings|scripted)\//.test(path) && statSync(join(state, path)).isFile())
    .map((path) => [path, JSON.parse(readFileSync(join(state, path), 'utf8'))]);
  const text = JSON.stringify({ database, files: Object.fromEntries(files) } satisfies Session, null, 1);
  const portable = text.replaceAll(root, '{root}').replaceAll(hex(root), '{hex root}');
  writeFileSync(fixture(`session/version-${database.version}.json`), `${portable}\n`, { flag: 'wx' });
}

export function layOutSession(root: string, version: number) {
  const laidOut = layOutProject(root);
  const text = readFileSync(fixture(`session/version-${version}.json`), 'utf8');
  const { database, files }: Session = JSON.parse(text.replaceAll('{root}', root).replaceAll('{hex root}', hex(root)));
  for (const [name, value] of Object.entries(files)) {
    const path = join(laidOut.state, name.replaceAll(/[\da-f]{200}(?=[\da-f])/g, '$&/'));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify(value));
  }
  return { ...laidOut, database, files };
}

/** Goes to a page of the origin that runs none of the app. */
export const visitOrigin = (page: Page, origin: string) => page.goto(`${origin}/icons/icon.svg`);

export const readDatabase = (page: Page): Promise<Database> =>
  page.evaluate(`(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open('inquest'));
    const tables = {};
    for (const name of database.objectStoreNames) {
      const table = database.transaction(name).objectStore(name);
      const [keys, values] = await Promise.all([result(table.getAllKeys()), result(table.getAll())]);
      tables[name] = Object.fromEntries(keys.map((key, at) => [key, values[at]]));
    }
    database.close();
    return { version: database.version, tables };
  })()`);

export const writeDatabase = (page: Page, database: Database) =>
  page.evaluate(async ({ version, tables }) => {
    const request = indexedDB.open('inquest', version);
    request.addEventListener('upgradeneeded', () => {
      for (const [name, rows] of Object.entries(tables)) {
        const table = request.result.createObjectStore(name);
        for (const [key, value] of Object.entries(rows)) table.put(value, key);
      }
    });
    await new Promise((resolve) => request.addEventListener('success', resolve));
    request.result.close();
  }, database);
