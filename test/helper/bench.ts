// What the helper costs: a verb call's two round trips (review, then the call), and a long range. `tsx test/helper/bench.ts`
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { startHelper, temporaryFolder } from '../support/helper.ts';
import { connectWindow } from './window.ts';

const CALLS = 2000;
const RANGE_BYTES = 100e6;
const RANGE_RUNS = 11;

/** Makes the calls as Claude Code does, with none of its own work between them, and times each from its end. */
const STAND_IN = `
  if (process.argv.includes('--version')) { console.log('2.1.400'); process.exit(); }
  const say = (frame) => console.log(JSON.stringify(frame));
  let answered;
  const ask = (request) => new Promise((resolve) => { answered = resolve; say({ type: 'control_request', request_id: 'r', request }); });
  require('readline').createInterface({ input: process.stdin }).on('line', async (line) => {
    const { type, request_id, shouldQuery } = JSON.parse(line);
    if (type === 'control_response') return answered();
    if (type === 'control_request') return say({ type: 'control_response', response: { request_id, response: {} } });
    say({ type: 'system', subtype: 'init', cwd: process.cwd(), model: 'm', permissionMode: 'default',
      session_id: process.argv.find((arg) => arg.startsWith('--session-id')).split('=')[1],
      tools: ['Read', 'Grep', 'Glob', 'mcp__inquest__analyser_read'], mcp_servers: [{ name: 'inquest', status: 'connected' }] });
    const times = [];
    for (let id = 0; id < (shouldQuery === false ? 0 : ${CALLS}); id++) {
      const start = performance.now();
      await ask({ subtype: 'hook_callback', callback_id: 'review', input: { tool_name: 'mcp__inquest__analyser_read', tool_use_id: 't' + id, tool_input: {} } });
      await ask({ subtype: 'mcp_message', message: { jsonrpc: '2.0', id, method: 'tools/call', params: { name: 'analyser_read' } } });
      times.push(performance.now() - start);
    }
    say({ type: 'result', result: JSON.stringify(times) });
  });`;

const at = (values: number[], share: number) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)]!;

const folder = temporaryFolder();
const [claude, log] = [join(folder, 'claude.cjs'), join(folder, 'big.log')];
writeFileSync(claude, STAND_IN);
writeFileSync(log, Buffer.alloc(RANGE_BYTES, 'a line\n'));
const helper = await startHelper({ claude, args: [log] });
const { link } = connectWindow(helper.url);

async function timeCalls(): Promise<number[]> {
  const conversation = 'bench';
  const result = { content: [{ type: 'text' as const, text: 'x'.repeat(10_000) }] };
  const timed = new Promise<number[]>((resolve) =>
    link.on('claude', ({ body }) => {
      if (body.type === 'result') resolve(JSON.parse(body.text));
      if (body.type !== 'check' && body.type !== 'verb') return;
      const held = { conversation, requestId: body.requestId };
      if (body.type === 'check') void link.request('claude.decide', { ...held, decision: 'pass' });
      else void link.request('claude.answer', { ...held, result });
    }),
  );
  const tools = [{ name: 'analyser_read', description: '', inputSchema: {} }];
  await link.request('conversation.claim', { conversation, after: 0 });
  await link.request('claude.start', { conversation, profile: 'safe', mode: 'default', folder: null, note: '', tools });
  await link.request('claude.send', { conversation, messageId: randomUUID(), text: 'go', literal: false });
  return timed;
}

async function timeRange(): Promise<number> {
  const address = link.address(log);
  if (address.kind !== 'url') throw new Error('A window is given URLs.');
  const start = performance.now();
  const [response] = await once(get(address.url, { headers: { ...address.headers, range: 'bytes=0-' } }), 'response');
  if (response.statusCode !== 206) throw new Error(`The range was refused with ${response.statusCode}.`);
  await finished(response.resume());
  return performance.now() - start;
}

try {
  const calls = await timeCalls();
  console.log(`verb call, 10 KB result: ${at(calls, 0.5).toFixed(2)} ms median, ${at(calls, 0.95).toFixed(2)} ms p95`);
  const ranges: number[] = [];
  for (let run = 0; run < RANGE_RUNS; run++) ranges.push(await timeRange());
  console.log(`100 MB range: ${(RANGE_BYTES / at(ranges, 0.5) / 1e6).toFixed(2)} GB/s median`);
} finally {
  await link.close();
  await helper.stop();
  rmSync(folder, { recursive: true });
}
