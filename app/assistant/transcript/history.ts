// Past conversations. None of it needs the helper.
import * as z from 'zod';
import type { Link } from '../../link/link.ts';
import type { Store } from '../../store/store.ts';
import type { ConversationSummary, History } from '../assistant.ts';
import type { Chats } from '../chats.ts';
import { newConversation } from '../conversation/saved.ts';
import type { Entry } from './entry.ts';
import { fromJsonLines, toJsonLines, toMarkdown } from './transcript-file.ts';
import { deleteTranscript, loadTranscript, saveTranscript, type Transcript } from './transcript-store.ts';

const EXCERPT_CHARS = 60;

/** Any version's record has these, so one from a newer Inquest is still listed. */
const summarySchema = z.object({
  id: z.string(),
  title: z.string().min(1),
  updatedAt: z.number(),
  turns: z.int(),
});

function textsOf(entry: Entry): string[] {
  if (entry.kind === 'end') return [];
  if (entry.kind === 'call') return [entry.tool, JSON.stringify(entry.input), entry.result?.text ?? ''];
  return [entry.text, ...(entry.kind === 'user' ? entry.attachments.map(({ text }) => text) : [])];
}

/** Inputs and results are JSON, in which a quote or a backslash is escaped. */
function excerptIn(texts: string[], search: string): string | undefined {
  const forms = [search, JSON.stringify(search).slice(1, -1)];
  const pattern = new RegExp(forms.map((form) => form.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|'), 'i');
  const found = texts.map((text) => pattern.exec(text)).find((match) => match !== null);
  if (!found) return undefined;
  const [start, end] = [Math.max(0, found.index - EXCERPT_CHARS), found.index + found[0].length + EXCERPT_CHARS];
  const excerpt = found.input.slice(start, end).replaceAll(/\s+/g, ' ');
  return `${start > 0 ? '…' : ''}${excerpt}${end < found.input.length ? '…' : ''}`;
}

export function createHistory(store: Store, link: Link, chats: Chats): History {
  const isShown = (id: string): boolean => id === chats.state.get().id;

  async function load(id: string): Promise<Transcript> {
    if (isShown(id)) return { saved: chats.state.get(), entries: [...chats.all()] };
    const transcript = await loadTranscript(store, id);
    if (!transcript) throw new Error('That conversation has been deleted.');
    return transcript;
  }

  /** A window that has the conversation open would write over the change. */
  async function changeUnlessOpen(conversation: string, change: () => Promise<void>): Promise<void> {
    if (link.state.get().status !== 'connected') return change();
    const { owned } = await link.request('conversation.claim', { conversation, after: 0 });
    if (!owned) throw new Error('That conversation is open in another window. Change it there, or close it first.');
    await change().finally(() => link.request('conversation.release', { conversation }));
  }

  async function matching(summary: ConversationSummary, search: string): Promise<ConversationSummary[]> {
    const { entries } = await load(summary.id).catch(() => ({ entries: [] }));
    const excerpt = excerptIn([...entries.flatMap(textsOf), summary.title], search);
    return excerpt === undefined ? [] : [{ ...summary, excerpt }];
  }

  return {
    async list(search = '') {
      const rows = await store.list('conversations');
      const all = rows.flatMap(({ value }) => summarySchema.safeParse(value).data ?? []);
      all.sort((a, b) => b.updatedAt - a.updatedAt);
      if (search.trim() === '') return all;
      const found = [];
      for (const summary of all) found.push(...(await matching(summary, search.trim())));
      return found;
    },
    async rename(id, written) {
      const title = written.trim();
      if (title === '') throw new Error('A conversation needs a name.');
      // What is shown of an external client's calls may be behind what is stored, and must not be written over it.
      const writesIt = isShown(id) && !chats.elsewhere.get() && chats.state.get().engine !== 'external';
      if (writesIt) return chats.dispatch({ kind: 'rename', title });
      await changeUnlessOpen(id, async () => {
        await load(id);
        await store.update('conversations', id, (stored) => ({ ...z.looseObject({}).parse(stored), title }));
      });
    },
    async delete(id) {
      if (isShown(id) && !chats.elsewhere.get()) await chats.open(undefined, 'its conversation was deleted');
      await changeUnlessOpen(id, () => deleteTranscript(store, id));
      if (isShown(id)) await chats.open(undefined, 'its conversation was deleted');
    },
    async export(id, format) {
      const { saved, entries } = await load(id);
      const name =
        saved.title
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu)
          ?.slice(0, 8)
          .join('-') ?? 'conversation';
      if (format === 'jsonl') return { name: `${name}.jsonl`, text: toJsonLines(id, saved.title, entries) };
      return { name: `${name}.md`, text: await toMarkdown(saved.title, entries) };
    },
    async import(text) {
      const { title, entries } = fromJsonLines(text);
      const count = (kind: Entry['kind']): number => entries.filter((entry) => entry.kind === kind).length;
      const saved = {
        ...newConversation(crypto.randomUUID()),
        engine: 'imported' as const,
        title: title || 'Imported conversation',
        updatedAt: Date.now(),
        entryCount: entries.length,
        turns: count('user'),
        callCount: count('call'),
      };
      await saveTranscript(store, { saved, entries });
      return saved.id;
    },
  };
}
