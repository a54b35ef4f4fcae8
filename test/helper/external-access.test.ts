import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { INQUEST } from '../support/helper.ts';
import { ECHO_TOOL, eventually, folderWith, hosting } from './rig.ts';

async function offering(closeWhileClaudeRuns = false) {
  const setting = await hosting();
  const { link, helper } = setting;
  const open = () => link.request('external.open', { tools: [ECHO_TOOL], closeWhileClaudeRuns });
  const calls: string[] = [];
  link.on('external.call', ({ requestId, input }) => {
    calls.push(requestId);
    const result = { content: [{ type: 'text' as const, text: JSON.stringify(input) }] };
    if (!input.hang) void link.request('external.answer', { requestId, result });
  });
  async function attach() {
    const client = new Client({ name: 'test', version: '1' });
    onTestFinished(() => client.close());
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [INQUEST, 'mcp'], env: helper.env }),
    );
    return client;
  }
  return { ...setting, open, calls, attach };
}

const echo = (input: Record<string, unknown>) => ({ name: ECHO_TOOL.name, arguments: input });

test('is off by default, and takes only its own token, from no web page, while it is on', async () => {
  const { link, helper, window, open } = await offering();
  const endpoint = join((await link.request('welcome', {})).stateFolder, 'external', `${helper.port}.json`);
  const status = async (token: string | undefined, more = {}) => {
    const accept = 'application/json, text/event-stream';
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', accept, ...more };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' });
    return (await fetch(`${helper.origin}/mcp`, { method: 'POST', headers, body })).status;
  };
  expect([await status(window.browser.pairing?.token), existsSync(endpoint)]).toEqual([403, false]);

  await open();
  const { token } = JSON.parse(readFileSync(endpoint, 'utf8'));
  expect(await status(token)).toBe(200);
  expect(await status(window.browser.pairing?.token)).toBe(401);
  expect(await status(token, { origin: helper.origin })).toBe(403);
  expect((await fetch(`${helper.origin}/bytes`, { headers: { authorization: `Bearer ${token}` } })).status).toBe(401);

  await link.close();
  await eventually(() => !existsSync(endpoint));
  expect(await status(token)).toBe(401);
});

test('`inquest mcp` reaches the open window, follows it across a change of token, and passes a cancellation on', async () => {
  const { link, open, calls, attach } = await offering();
  await open();
  const client = await attach();
  expect((await client.listTools()).tools).toMatchObject([ECHO_TOOL]);
  await link.request('external.close', {});
  expect(await client.callTool(echo({}))).toMatchObject({ isError: true });
  await open();
  expect((await client.callTool(echo({ n: 1 }))).content).toEqual([{ type: 'text', text: '{"n":1}' }]);

  const cancel = new AbortController();
  const withdrawn = new Promise((resolve) => link.on('external.withdrawn', resolve));
  client.callTool(echo({ hang: true }), undefined, { signal: cancel.signal }).catch(() => {});
  const requestId = await eventually(() => calls[1]);
  cancel.abort();
  expect(await withdrawn).toEqual({ requestId });
});

test('can be closed while Claude Code runs', async () => {
  const { chat, open, calls, attach } = await offering(true);
  await open();
  const client = await attach();
  await chat.start();
  expect(JSON.stringify(await client.callTool(echo({})))).toContain('closed while Claude Code runs');
  expect(calls).toEqual([]);
  await chat.end();
  expect((await client.callTool(echo({}))).isError).toBeUndefined();
});

test('cannot be opened against the policy', async () => {
  const INQUEST_POLICY = join(folderWith({ policy: { externalAccess: false } }), 'policy');
  const { link } = await hosting({ env: { INQUEST_POLICY } });
  const opening = link.request('external.open', { tools: [], closeWhileClaudeRuns: false });
  await expect(opening).rejects.toThrow('forbids external access');
});
