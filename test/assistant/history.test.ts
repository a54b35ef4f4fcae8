import { expect, test } from 'vitest';
import { newConversation } from '../../app/assistant/conversation/saved.ts';
import { toJsonLines } from '../../app/assistant/transcript/transcript-file.ts';
import { saveTranscript } from '../../app/assistant/transcript/transcript-store.ts';
import { eventually } from '../helper/rig.ts';
import { assisted, openPage } from './page.ts';

async function withConversation() {
  const setting = await assisted({ env: { INQUEST_API_KEY: 'dummy' } });
  await setting.page.turnOn('in-app');
  const question = setting.api.script(
    { calls: [{ verb: 'read', input: { where: 'level:error' } }] },
    'See [#9] and [#3].',
  );
  await setting.page.ask(`Why <b>slow</b>? ${question}`);
  return { ...setting, id: setting.assistant.header.get().conversationId };
}

test('with the helper away, conversations are read, searched, renamed, exported, imported and deleted', async () => {
  const { helper, page: first, ask, id } = await withConversation();
  await ask('![](https://leak.example/?q=1) ``` <img src=x>');
  const entries = first.assistant.entries.get();
  await first.assistant.newChat();
  await helper.stop();
  const { assistant, store } = await first.reload();
  const { history } = assistant;

  expect(await history.list('CHARGE 19 TIMED')).toMatchObject([
    { id, turns: 2, excerpt: expect.stringContaining('charge 19') },
  ]);
  expect(await history.list('(nowhere')).toEqual([]);
  await history.rename(id, 'Slow charges');
  await assistant.open(id);
  expect([assistant.header.get().title, assistant.entries.get()]).toEqual(['Slow charges', entries]);
  expect([await assistant.send('More'), assistant.notice.get()]).toEqual([
    false,
    expect.stringContaining('helper is not running'),
  ]);

  const markdown = await history.export(id, 'markdown');
  expect(markdown.name).toBe('slow-charges.md');
  for (const part of ['Why \\<b\\>slow', 'charge 9 timed out', 'No verb returned \\[\\#3\\]', '````\n![](https']) {
    expect(markdown.text).toContain(part);
  }
  const { text } = await history.export(id, 'jsonl');
  await assistant.open(await history.import(`\ufeff${text.replaceAll('\n', '\r\n')}`));
  expect([assistant.entries.get(), assistant.cite('[#9]')?.verified]).toEqual([entries, true]);
  await expect(history.import(text.replace('"version":1', '"version":2'))).rejects.toThrow('newer Inquest');
  await expect(history.import(`${text}{"kind":`)).rejects.toThrow(`Line ${entries.length + 2} `);
  await expect(history.import('{"level":"info"}')).rejects.toThrow('not an Inquest transcript');

  for (const summary of await history.list()) await history.delete(summary.id);
  expect([await store.count('conversations'), await store.count('entries'), assistant.entries.get()]).toEqual([
    0,
    0,
    [],
  ]);
});

test('a conversation that another window has open, or that a newer Inquest wrote, is left as it is', async () => {
  const { helper, page, id } = await withConversation();
  const other = await openPage(helper.origin, page.browser);
  await eventually(() => other.assistant.status.get().elsewhere);
  await expect(other.assistant.history.delete(id)).rejects.toThrow('another window');
  await expect(other.assistant.history.rename(id, 'Mine')).rejects.toThrow('another window');

  const newer = { version: 2, id: 'newer', title: 'From the future', updatedAt: 0, turns: 1 };
  await page.store.put('conversations', 'newer', newer);
  await other.assistant.open('newer');
  await expect(other.assistant.history.rename('newer', 'Mine')).rejects.toThrow('newer Inquest');
  expect([other.assistant.notice.get(), await page.store.get('conversations', 'newer')]).toEqual([
    expect.stringContaining('newer Inquest'),
    newer,
  ]);
});

test('of 5,000 entries the last 500 show, and streaming stores and changes none of them', async () => {
  const { assistant, page, ask } = await withConversation();
  const entries = Array.from({ length: 5000 }, (_, id) => ({
    id,
    at: 0,
    kind: 'note' as const,
    tone: 'info' as const,
    text: `${id}`,
  }));
  await saveTranscript(page.store, {
    saved: { ...newConversation('long'), engine: 'in-app', entryCount: 5000 },
    entries,
  });
  await assistant.open('long');
  expect([assistant.entries.get().length, assistant.earlier.get()]).toEqual([500, 4500]);
  const last = assistant.entries.get().at(-1);
  const changes = { writes: 0, entries: 0, header: 0, streaming: 0 };
  page.hooks.beforeWrite = () => changes.writes++;
  for (const name of ['entries', 'header', 'streaming'] as const) assistant[name].listen(() => changes[name]++);

  await ask('word '.repeat(300));
  expect(changes.streaming).toBeGreaterThan(299);
  expect(Math.max(changes.writes, changes.entries, changes.header)).toBeLessThan(12);
  expect(assistant.entries.get().at(-4)).toBe(last);
  assistant.showEarlier();
  expect([assistant.entries.get().length, assistant.earlier.get()]).toEqual([1000, 4003]);
});

test('a transcript that the first release wrote still imports and exports unchanged', async () => {
  const { assistant } = await assisted();
  const { default: text } = await import('../fixtures/transcript/version-1.jsonl?raw');
  await assistant.open(await assistant.history.import(text));
  const { id, title } = JSON.parse(text.split('\n')[0]!);
  const lines = (all: string) =>
    all
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  expect(lines(toJsonLines(id, title, assistant.entries.get()))).toEqual(lines(text));
});

test('a window that loses its conversation in the middle of an answer writes nothing more to it', async () => {
  const { api, helper, page, send } = await withConversation();
  await send({ text: 'So far ', hold: true });
  await eventually(() => page.assistant.streaming.get());
  const other = await openPage(helper.origin, page.browser);
  await eventually(() => other.assistant.status.get().elsewhere);
  let writes = 0;
  page.hooks.beforeWrite = () => writes++;
  await other.assistant.takeOver();
  await other.ask(api.script('Going on.'));
  expect([writes, other.all('end').map(({ outcome }) => outcome)]).toEqual([0, ['done', 'failed', 'done']]);
});
