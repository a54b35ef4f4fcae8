// Conversations in the store: a record each in `conversations`, and a row for each entry in `entries`.
import * as z from 'zod';
import { newerStoreError, type Store } from '../../store/store.ts';
import { CONVERSATION_VERSION, type Saved, savedSchema } from '../conversation/saved.ts';
import { type Entry, entrySchema } from './entry.ts';

export interface Transcript {
  saved: Saved;
  /** Each stands at its own `id`. */
  entries: Entry[];
  /** Entries whose own rows may not have been written, to be saved again with the next step. */
  unsavedIds?: number[];
}

const recordSchema = savedSchema.extend({ latest: z.array(entrySchema).default([]) });
const SAVED_KEYS = savedSchema.keyof().options;

const keyOf = (conversationId: string, { id }: Entry): string => `${conversationId}/${String(id).padStart(9, '0')}`;

function isNewer(stored: unknown): boolean {
  return z.object({ version: z.number().gt(CONVERSATION_VERSION) }).safeParse(stored).success;
}

/** The record goes first and carries the step's entries, so a crash between the writes loses and doubles nothing. */
export async function saveStep(store: Store, state: Saved, latest: Entry[]): Promise<void> {
  const record = Object.fromEntries(SAVED_KEYS.map((key) => [key, state[key]]));
  await Promise.all([
    store.put('conversations', state.id, { ...record, latest }),
    ...latest.map((entry) => store.put('entries', keyOf(state.id, entry), entry)),
  ]);
}

/** Whether a step changed what is saved, other than by streaming. */
export function needsSaving(before: Saved, after: Saved): boolean {
  return SAVED_KEYS.some((key) => key !== 'seq' && key !== 'streaming' && before[key] !== after[key]);
}

export async function loadTranscript(store: Store, id: string): Promise<Transcript | null> {
  const stored = await store.get('conversations', id);
  if (stored === undefined) return null;
  if (isNewer(stored)) throw newerStoreError('That conversation');
  const { data } = recordSchema.safeParse(stored);
  if (!data) throw new Error('That conversation is damaged and cannot be read. Delete it, or restore a backup.');
  const { latest, ...saved } = data;
  const rows = await store.list('entries', { prefix: `${id}/` });
  const found = [...rows.flatMap(({ value }) => entrySchema.safeParse(value).data ?? []), ...latest];
  const byId = new Map(found.map((entry) => [entry.id, entry]));
  const entries = Array.from({ length: saved.entryCount }, (_, position) => byId.get(position) ?? unreadable(position));
  return { saved, entries, unsavedIds: latest.map((entry) => entry.id) };
}

function unreadable(id: number): Entry {
  return { id, at: 0, kind: 'note', tone: 'warning', text: 'An entry here was not saved, or cannot be read.' };
}

export async function saveTranscript(store: Store, { saved, entries }: Transcript): Promise<void> {
  await Promise.all(entries.map((entry) => store.put('entries', keyOf(saved.id, entry), entry)));
  await saveStep(store, saved, []);
}

export async function deleteTranscript(store: Store, id: string): Promise<void> {
  await store.deleteAll('entries', `${id}/`);
  await store.delete('conversations', id);
}
