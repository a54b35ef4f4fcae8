import { atom, type ReadableAtom } from 'nanostores';
import * as z from 'zod';
import { recordsAt } from '../log/records-at.ts';
import { LEVELS, type LogRecord } from '../log/record.ts';
import type { Store } from '../store/store.ts';
import type { LogSlot, OpenedLog } from './log-slot.ts';

export const MAX_FLAGS = 1000;
const EXCERPT_CHARS = 300;

export const flagSchema = z.object({
  recordIndex: z.int(),
  kind: z.enum(['fault', 'confirmation']),
  note: z.string(),
  fix: z.string(),
  /** The record as it was when flagged, unmasked: enough to list it, and to find it again. */
  record: z.object({
    file: z.string(),
    byteOffset: z.number(),
    documentId: z.string().optional(),
    start: z.string(),
    message: z.string(),
    timeMs: z.number().nullable(),
    level: z.enum(LEVELS).nullable(),
  }),
});
export type Flag = z.infer<typeof flagSchema>;
export type Finding = Partial<Pick<Flag, 'kind' | 'note' | 'fix'>>;

export interface Flags {
  /** The open log's flags, in record order. */
  readonly all: ReadableAtom<Flag[]>;
  /** Stored flags whose records this log no longer holds, as after a rotation. They are kept, never re-pointed. */
  readonly stranded: ReadableAtom<Flag[]>;
  /** Settles when the open log's stored flags have been found again. */
  loaded(): Promise<void>;
  /** Parts of the finding that are left out stay as they were. */
  set(recordIndexes: number[], finding: Finding): Promise<void>;
  remove(recordIndexes: number[]): Promise<void>;
  /** Takes these records' flags away and puts the given ones in. */
  replace(recordIndexes: number[], flags: Flag[]): Promise<void>;
  /** Deletes what is stored for a log that will not be opened again. */
  forget(opened: OpenedLog): Promise<void>;
}

/** Flags belong to a log's files, whichever project is open. */
export function createFlags(logs: LogSlot, store: Store): Flags {
  const all = atom<Flag[]>([]);
  const stranded = atom<Flag[]>([]);
  const keyOf = ({ id }: OpenedLog): string => `flags ${id}`;
  let loading = Promise.resolve();
  let stopWatching: (() => void) | undefined;

  async function load(opened: OpenedLog): Promise<void> {
    const stored = readFlags(await store.get('working', keyOf(opened)));
    const indexes = await Promise.all(stored.map((flag) => findAgain(flag, opened)));
    if (logs.current.get() !== opened) return;
    all.set(
      inOrder(stored.flatMap((flag, at) => (indexes[at] === undefined ? [] : { ...flag, recordIndex: indexes[at] }))),
    );
    stranded.set(stored.filter((_, at) => indexes[at] === undefined));
  }

  /** One load follows another, so that the last to finish has read last. */
  function reload(): void {
    const opened = logs.current.get();
    const next = (): Promise<void> | undefined => (opened ? load(opened) : undefined);
    loading = loading.then(next, next);
    // Whoever next needs the flags meets the failure.
    loading.catch(() => {});
  }

  logs.current.listen((opened) => {
    all.set([]);
    stranded.set([]);
    loading = Promise.resolve();
    reload();
    stopWatching?.();
    stopWatching = opened?.log.state.listen((now, before) => now.generation !== before?.generation && reload());
  });
  store.watch((table, key) => table === 'working' && key.startsWith('flags ') && reload());

  async function replace(recordIndexes: number[], flags: Flag[]): Promise<void> {
    const opened = logs.require();
    const loaded = loading;
    await loaded;
    if (logs.current.get() !== opened) throw new Error('Another log was opened meanwhile, so no flag was changed.');
    const shown = all.get();
    const isReplaced = ({ recordIndex }: Flag): boolean => recordIndexes.includes(recordIndex);
    const next = inOrder([...shown.filter((flag) => !isReplaced(flag)), ...flags]);
    if (next.length > MAX_FLAGS) throw new Error(`A log can have ${MAX_FLAGS} flags. Remove some first.`);
    const places = new Set([...shown.filter(isReplaced), ...flags].map(placeOf));
    all.set(next);
    try {
      // Another window, a script or a restored backup may have stored flags that this one has not seen.
      const stored = await store.update('working', keyOf(opened), (before) => [
        ...readFlags(before).filter((flag) => !places.has(placeOf(flag))),
        ...flags,
      ]);
      if (loading !== loaded || stored.length !== next.length + stranded.get().length) reload();
    } catch (error) {
      if (all.get() === next) all.set(shown);
      throw error;
    }
  }

  async function set(recordIndexes: number[], { kind, note, fix }: Finding): Promise<void> {
    const [records] = await Promise.all([recordsAt(logs.require().log, recordIndexes, { partial: true }), loading]);
    const flags = records.map((record): Flag => {
      const was = all.get().find(({ recordIndex }) => recordIndex === record.index);
      return {
        recordIndex: record.index,
        kind: kind ?? was?.kind ?? 'fault',
        note: note ?? was?.note ?? '',
        fix: fix ?? was?.fix ?? '',
        record: excerptOf(record),
      };
    });
    await replace(recordIndexes, flags);
  }

  return {
    all,
    stranded,
    set,
    replace,
    forget: (opened) => store.delete('working', keyOf(opened)),
    loaded: () => loading,
    remove: (recordIndexes) => replace(recordIndexes, []),
  };
}

function readFlags(stored: unknown): Flag[] {
  return z.array(flagSchema).parse(stored ?? []);
}

function placeOf({ record: { file, byteOffset, start } }: Flag): string {
  return JSON.stringify([file, byteOffset, start]);
}

function inOrder(flags: Flag[]): Flag[] {
  return flags.toSorted((a, b) => a.recordIndex - b.recordIndex);
}

function excerptOf({ file, byteOffset, documentId, text, message, timeMs, level }: LogRecord): Flag['record'] {
  return {
    file,
    byteOffset,
    documentId,
    timeMs,
    level,
    start: text.slice(0, EXCERPT_CHARS),
    message: message.slice(0, EXCERPT_CHARS),
  };
}

async function findAgain({ record: was }: Flag, { log }: OpenedLog): Promise<number | undefined> {
  await log.ready;
  const { documentId, byteOffset, file } = was;
  if (documentId === undefined && !log.state.get().files.some(({ name }) => name === file)) return undefined;
  const index = await log.locate(documentId ? { kind: 'document', documentId } : { kind: 'byte', byteOffset, file });
  const [record] = index === null ? [] : await recordsAt(log, [index]);
  return record?.byteOffset === was.byteOffset && record.text.startsWith(was.start) ? record.index : undefined;
}
