// A backup is JSON lines: a header, then a line for each conversation and each piece of working state. Only what is
// listed here is written or restored, so a backup carries no permission and nothing that would open by itself.
import * as z from 'zod';
import { newerStoreError, type Store } from './store.ts';

const BACKUP_VERSION = 1;
const FORMAT = 'inquest-backup';

const headerSchema = z.object({ format: z.literal(FORMAT), version: z.int().positive(), lines: z.unknown() });

const conversationSchema = z.object({
  id: z.string().regex(/^[\w-]{1,64}$/),
  record: z.looseObject({}),
  /** By the part of each key that follows the conversation's id. */
  entries: z.record(z.string().regex(/^\d{9}$/), z.looseObject({})),
});
type Conversation = z.infer<typeof conversationSchema>;

const lineSchema = z.discriminatedUnion('kind', [
  conversationSchema.extend({ kind: z.literal('conversation') }),
  z.object({ kind: z.literal('working'), key: z.string(), value: z.unknown() }),
]);
type Line = z.infer<typeof lineSchema>;

const flagsSchema = z.array(z.looseObject({ recordIndex: z.int(), note: z.string(), fix: z.string() }));
const namedSchema = z.array(z.looseObject({ name: z.string() }));
const binSchema = z.array(z.looseObject({ id: z.string() }));

/** The kinds of working state, by the first word of their keys: how to add theirs to ours, keeping all of ours. */
const MERGES = new Map<string, (ours: unknown, theirs: unknown) => unknown>([
  ['flags', (ours, theirs) => mergeFlags(flagsSchema.parse(ours ?? []), flagsSchema.parse(theirs))],
  ['saved', (ours, theirs) => mergeSaved(z.looseObject({}).parse(ours ?? {}), z.looseObject({}).parse(theirs))],
  ['deleted', (ours, theirs) => mergeBins(binSchema.parse(ours ?? []), binSchema.parse(theirs))],
]);
const mergeFor = (key: string): ReturnType<typeof MERGES.get> => MERGES.get(key.split(' ', 1)[0] ?? '');

export interface Restored {
  conversations: number;
  /** Conversations that were all here already. */
  present: number;
  /** How many pieces of working state gained something. */
  working: number;
}

/** The file's lines, each with its line break. */
export async function writeBackup(store: Store): Promise<string[]> {
  const lines: object[] = [];
  for (const { key: id, value: record } of await store.list('conversations')) {
    lines.push({ kind: 'conversation', id, record, entries: await entriesOf(store, id) });
  }
  for (const { key, value } of await store.list('working')) {
    const merge = mergeFor(key);
    if (merge) lines.push({ kind: 'working', key, value: merge(undefined, value) });
  }
  return [{ format: FORMAT, version: BACKUP_VERSION, lines: lines.length }, ...lines].map(
    (line) => `${JSON.stringify(line)}\n`,
  );
}

/** Adds to what the store holds. A file with a mistake changes nothing, and restoring one again adds nothing. */
export async function restoreBackup(store: Store, text: string, name: string): Promise<Restored> {
  const restored = { conversations: 0, present: 0, working: 0 };
  for (const line of readBackup(text, name)) {
    if (line.kind === 'conversation') restored[(await addConversation(store, line)) ? 'conversations' : 'present']++;
    else if (await addWorking(store, line.key, line.value)) restored.working++;
  }
  return restored;
}

function readBackup(text: string, name: string): Line[] {
  const [first = '', ...rest] = text.trim().split('\n');
  const header = unlessInvalid(() => headerSchema.parse(JSON.parse(first)));
  if (!header)
    throw new Error(
      `${name} is not an Inquest backup. To add one exported conversation, import it in Past conversations.`,
    );
  if (header.version > BACKUP_VERSION) throw newerStoreError(name);
  if (header.lines !== rest.length) throw new Error(`${name} is incomplete, so nothing was restored. Copy it again.`);
  return rest.map((written, position) => {
    const line = unlessInvalid(() => readLine(written));
    if (line) return line;
    throw new Error(`Line ${position + 2} of ${name} is damaged, so nothing was restored. Use another copy.`);
  });
}

function readLine(written: string): Line {
  const line = lineSchema.parse(JSON.parse(written));
  return line.kind === 'working' ? { ...line, value: mergeFor(line.key)?.(undefined, line.value) } : line;
}

function unlessInvalid<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

async function entriesOf(store: Store, id: string): Promise<Record<string, unknown>> {
  const rows = await store.list('entries', { prefix: `${id}/` });
  return Object.fromEntries(rows.map(({ key, value }) => [key.slice(id.length + 1), value]));
}

/** One that differs from its namesake here becomes a copy, which does not resume the same session of Claude Code. */
async function addConversation(store: Store, { id, record, entries }: Conversation): Promise<boolean> {
  let freeId = id;
  for (let copy = 2; (await store.get('conversations', freeId)) !== undefined; copy++) {
    const ours = await entriesOf(store, freeId);
    if (Object.entries(entries).every(([position, entry]) => isSame(entry, ours[position]))) return false;
    freeId = `${id.slice(0, 56)}-${copy}`;
  }
  await Promise.all(
    Object.entries(entries).map(([position, entry]) => store.put('entries', `${freeId}/${position}`, entry)),
  );
  const asCopy = freeId === id ? {} : { title: `${String(record.title)} (restored)`, sessionId: null };
  // The record goes last: without it the conversation is not listed, and another try restores it whole.
  await store.put('conversations', freeId, { ...record, ...asCopy, id: freeId });
  return true;
}

async function addWorking(store: Store, key: string, theirs: unknown): Promise<boolean> {
  const merge = mergeFor(key);
  if (!merge) return false;
  let before: unknown;
  const after = await store.update('working', key, (ours) => merge((before = ours), theirs));
  return !isSame(after, before);
}

type Flags = z.infer<typeof flagsSchema>;
type Named = z.infer<typeof namedSchema>;
type Bin = z.infer<typeof binSchema>;

/** A record that is flagged on both sides keeps both notes. */
function mergeFlags(ours: Flags, theirs: Flags): Flags {
  const both = (our: string, their = ''): string => (our.includes(their) ? our : `${our}\n${their}`.trim());
  const keyOf = ({ record }: Flags[number]): string => JSON.stringify(record);
  const others = new Map(theirs.map((flag) => [keyOf(flag), flag]));
  const kept = ours.map((flag) => {
    const other = others.get(keyOf(flag));
    others.delete(keyOf(flag));
    return { ...flag, note: both(flag.note, other?.note), fix: both(flag.fix, other?.fix) };
  });
  return [...kept, ...others.values()];
}

/** Takes only lists of named things, such as filters and charts. Other sections name files and folders to open. */
function mergeSaved(ours: Record<string, unknown>, theirs: Record<string, unknown>): object {
  const sections = Object.entries(theirs).flatMap(([section, value]) => {
    const [our, their] = [ours[section] ?? [], value].map((items) => namedSchema.safeParse(items).data);
    return our && their ? [[section, mergeNamed(our, their)]] : [];
  });
  return { ...ours, ...Object.fromEntries(sections) };
}

function mergeNamed(ours: Named, theirs: Named): Named {
  const merged = new Map(ours.map((item) => [item.name, item]));
  for (let item of theirs) {
    while (merged.has(item.name) && !isSame(item, merged.get(item.name)))
      item = { ...item, name: `${item.name} (restored)` };
    merged.set(item.name, item);
  }
  return [...merged.values()];
}

function mergeBins(ours: Bin, theirs: Bin): Bin {
  return [...ours, ...theirs.filter(({ id }) => !ours.some((item) => item.id === id))];
}

/** Equal as JSON, whatever the order of their keys. */
function isSame(a: unknown, b: unknown): boolean {
  const sorted = (_key: string, value: unknown): unknown =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).toSorted(([one], [other]) => (one < other ? -1 : 1)))
      : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}
