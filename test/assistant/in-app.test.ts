import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createLocalCalls } from '../../app/assistant/calls/local-calls.ts';
import { TABLES } from '../../app/store/store.ts';
import type { ClaudeEventBody } from '../../protocol/claude-events.ts';
import { bash, eventually, filesWith } from '../helper/rig.ts';
import { INQUEST } from '../support/helper.ts';
import { assisted, stamp } from './page.ts';

const KEY = 'sk-ant-the-users-own-key-0123456789';

async function inApp() {
  const setting = await assisted({ env: { INQUEST_API_KEY: KEY } });
  await setting.page.turnOn('in-app');
  return setting;
}

test('the in-app assistant streams, caches its prompt, meets the same dialog, and goes on after a reload', async () => {
  const { api, assistant, page, stamped, send } = await inApp();
  const streamed: string[] = [];
  assistant.streaming.listen((text) => streamed.push(text));
  await send(
    { text: 'Let me look.', calls: [{ verb: 'goto', input: { recordIndex: 9 } }] },
    stamp('a'),
    stamp('b'),
    'See [#9].',
  );
  await page.allow();
  await page.deny();
  expect(await page.ended()).toMatchObject({ outcome: 'done', estimated: true, costUsd: expect.closeTo(0.012, 4) });
  expect([stamped, page.statuses()]).toEqual([['a'], ['done', 'approved by you', 'denied by you']]);
  expect([streamed[1], page.workspace.view.current.get().selected, assistant.cite('[#9]')?.verified]).toEqual([
    'Let me ',
    9,
    true,
  ]);
  const [first] = api.turns();
  expect(first?.headers.authorization).toBe(`Bearer ${KEY}`);
  expect(first?.body).toMatchObject({
    cache_control: { type: 'ephemeral' },
    system: [{ cache_control: { type: 'ephemeral' } }],
  });

  const before = api.turns().at(-1)!.body.messages;
  await send(stamp('c'));
  expect(api.turns().at(-1)!.body.messages.slice(0, before.length)).toEqual(before);
  await page.approval();
  const reloaded = await page.reload();
  expect(await reloaded.ended()).toMatchObject({ outcome: 'failed', costUsd: expect.closeTo(0.003, 4) });
  expect(await reloaded.ask('Go on')).toMatchObject({ outcome: 'done' });
  expect([stamped, reloaded.statuses().at(-1), api.lastResults().length]).toEqual([['a'], 'withdrawn', 4]);
});

test('the in-app assistant stops when told, at its round cap and at the spend limit, and shows errors as errors', async () => {
  const { api, assistant, page, ask, send } = await inApp();
  for (const stop of [async () => assistant.stop(), () => assistant.setMode('off', 'settings')]) {
    await send({ text: 'So far ', hold: true });
    await eventually(() => assistant.streaming.get());
    await stop();
    expect(await page.ended()).toMatchObject({ outcome: 'stopped', costUsd: expect.closeTo(0.002, 4) });
    expect(page.all('answer').at(-1)).toMatchObject({ text: 'So far ', cutOff: true });
  }
  await page.turnOn('in-app');
  await assistant.configure({ inAppMaxRounds: 2 });
  const look = { calls: [{ verb: 'context' }] };
  await ask(look, look, look);
  expect([page.all('call').length, page.notes().at(-1)]).toEqual([2, expect.stringContaining('after 2 rounds')]);
  expect(await ask({ error: { status: 429, type: 'rate_limit_error' } })).toMatchObject({ outcome: 'failed' });
  expect(page.notes().at(-1)).toContain('rate');
  expect(await ask({ text: 'Half', stopReason: 'max_tokens' })).toMatchObject({ outcome: 'failed' });

  await assistant.configure({ maxUsd: 0.001 });
  const requests = api.requests.length;
  await ask('Too dear.');
  expect([api.requests.length, page.notes().at(-1)]).toEqual([requests, expect.stringContaining('spend limit')]);
  await assistant.configure({ docsSite: 'https://not a host' });
  expect([assistant.notice.get(), assistant.settings.get().docsSite]).toEqual([
    expect.any(String),
    'fluxtion-playground.dev',
  ]);
});

test("the key is needed first, pays for verdicts, and is in no page, store, file, output or child's environment", async () => {
  const { api, assistant, page, helper, home, ask, send } = await assisted({
    inHome: { '.claude/settings.json': { permissions: { allow: ['Bash'] } } },
  });
  await page.turnOn('in-app');
  expect([await assistant.send('Hello'), assistant.notice.get()]).toEqual([
    false,
    expect.stringContaining('no API key'),
  ]);
  await page.window.link.request('apiKey.set', { key: KEY });
  expect(await assistant.checkKey()).toMatchObject({ ok: true });
  await ask('Hello.');

  await page.turnOn('full');
  expect(page.notes()).toEqual([expect.stringContaining('another assistant')]);
  await ask(bash('env | grep -c CLAUDE; env'));
  expect(api.lastResults()[0]?.text).toContain('CLAUDE');

  const verdict = { schema_version: 1, category: [], severity: 'high', confidence: 1, rationale: 'It needs root.' };
  const rest = { evidence: [], limitations: [], recommended_action: 'request_approval', session_drift: false };
  await assistant.verdictSettings.update({ enabled: true });
  // The request for a verdict quotes the question, marker and all.
  await send((_, { body }) => (body.stream ? bash('false && sudo true') : JSON.stringify({ ...verdict, ...rest })));
  expect((await page.approval()).risk).toMatchObject({
    level: 'high',
    opinion: expect.stringContaining('It needs root.'),
  });
  await page.deny();
  await page.ended();
  expect(assistant.sent().map(({ what }) => what)).toContain('risk review');

  expect(filesWith(KEY, home)).toEqual([]);
  const everywhere = [
    JSON.stringify(await Promise.all(TABLES.map((table) => page.store.list(table)))),
    ...api.requests.map(({ text }) => text),
    ...api.requests
      .filter(({ headers }) => headers['user-agent']?.includes('claude-cli'))
      .map(({ headers }) => JSON.stringify(headers)),
    ...page.window.received,
    helper.stderr(),
  ];
  expect(everywhere.filter((text) => text.includes(KEY))).toEqual([]);
});

test('with the assistant off, an external client gets masked results and meets the dialog, until access is closed', async () => {
  const { assistant, page, helper, stamped } = await assisted({ folder: { 'app.log': 'login password=hunter2\n' } });
  await page.workspace.settings.update({ externalAccess: true });
  const { stateFolder } = await page.window.link.request('welcome', {});
  await eventually(() => existsSync(join(stateFolder, 'external', `${helper.port}.json`)));
  const client = new Client({ name: 'test', version: '1' });
  const env = { ...helper.env, INQUEST_PORT: String(helper.port) };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [INQUEST, 'mcp'], env, stderr: 'ignore' }),
  );
  onTestFinished(() => client.close());
  const call = (verb: string, input = {}) => client.callTool({ name: `analyser_${verb}`, arguments: input });

  expect(JSON.stringify(await call('read'))).toMatch(/password=\[[A-Z_]+_[0-9a-f]{10}\]/);
  const [denied] = await Promise.all([call('stamp', { name: 'a' }), page.deny()]);
  const allowed = call('stamp', { name: 'b' });
  expect(await page.approval()).toMatchObject({ sentence: 'An external client asks to stamp b.', canStop: false });
  await Promise.all([allowed, page.allow()]);
  const [closed] = await Promise.all([
    call('stamp', { name: 'c' }),
    page.approval().then(() => page.workspace.settings.update({ externalAccess: false })),
  ]);
  expect([denied.isError, closed.isError, stamped, assistant.approval.get()]).toEqual([true, true, ['b'], null]);
  expect(assistant.sent().map(({ to }) => to)).toEqual(Array(4).fill('An external client'));
  expect(await assistant.history.list('login')).toMatchObject([{ title: 'Calls by external clients' }]);
});

test('a request made in the page is denied after 120 s, even if its timer was frozen', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const events: ClaudeEventBody[] = [];
  const calls = createLocalCalls((event) => events.push(event));
  for (const wait of [() => vi.advanceTimersByTime(120_000), () => vi.setSystemTime(Date.now() + 120_000)]) {
    const result = calls.call({ toolUseId: 'a', tool: 'analyser_open', input: {} }, new AbortController().signal);
    const { requestId } = calls.waiting()[0]!;
    await calls.showing(requestId);
    wait();
    expect(await calls.decide(requestId, 'allow')).toBe(false);
    expect(JSON.stringify(await result)).toContain('Do not retry');
  }
  expect(events.map(({ type }) => type)).not.toContain('verb');
});

test('a chart is made unasked and can be cited, deleting it is asked, and a file with exchange off is refused at once', async () => {
  const { api, assistant, page, ask, send } = await inApp();
  const graph = (input: object) => ({ calls: [{ verb: 'graph', input: { name: 'Latency', ...input } }] });
  const report = (input: object) => ({ calls: [{ verb: 'report', input }] });
  await ask(
    graph({ series: ['latency_ms'] }),
    report({ restore: true }),
    report({ path: 'finding.pdf', recordIndex: 9 }),
  );
  expect(page.statuses()).toEqual(['done', 'allowed because it changes nothing', 'refused']);
  expect(api.lastResults()[2]?.text).toContain('Settings');

  await page.workspace.view.show({ tab: 'records' });
  await assistant.follow(assistant.cite('[chart: Latency]')!);
  expect([assistant.cite('[chart: Latency]')?.verified, page.workspace.view.current.get().tab]).toEqual([
    true,
    'charts',
  ]);
  await send(graph({ delete: true }));
  expect((await page.approval()).sentence).toContain('delete the chart “Latency”');
  await page.allow();
  await page.ended();
  await assistant.follow(assistant.cite('[chart: Latency]')!);
  expect(assistant.notice.get()).toContain('cannot be shown');
});
