import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { converse, ECHO_TOOL, eventually, folderWith, hosting, processesWith } from '../helper/rig.ts';
import { inquest } from '../support/command-line.ts';
import { PINNED_CLAUDE } from '../support/helper.ts';
import { SMALL_LOG } from '../support/small-log.ts';

/** Stands before the pinned `claude`, notes all that it says, and adds the lines in `extra` when it hears "replay". */
const GO_BETWEEN = `
  const fs = require('node:fs');
  const lines = (input) => require('node:readline').createInterface({ input });
  const claude = require('node:child_process').spawn(${JSON.stringify(PINNED_CLAUDE)}, process.argv.slice(2));
  lines(claude.stdout).on('line', (line) => (fs.appendFileSync(__dirname + '/said', line + '\\n'), console.log(line)));
  lines(process.stdin).on('line', (line) => {
    if (line.includes('replay"')) console.log(fs.readFileSync(__dirname + '/extra', 'utf8'));
    claude.stdin.write(line + '\\n');
  });
  claude.on('close', (status) => process.exit(status));`;

/** One of these lines, cut short or with one of its values replaced or left out. */
const damaged = (lines: string[]) =>
  fc
    .tuple(fc.constantFrom(...lines), fc.nat(), fc.option(fc.jsonValue(), { nil: undefined }))
    .map(([line, at, junk]) => {
      if (at % 10 === 0) return line.slice(0, 1 + (at % (line.length - 1)));
      let position = at % line.split('":').length;
      return JSON.stringify(JSON.parse(line), (key, value) => (key && position-- === 0 ? junk : value));
    });

test('damaged copies of what Claude Code says are counted, and leave the helper up and no process behind', async () => {
  const place = folderWith({ 'claude.cjs': GO_BETWEEN });
  const { api, chat, window, folder, helper } = await hosting({ claude: join(place, 'claude.cjs') });
  await chat.start();
  await chat.ask(
    api.script({ text: 'Looking.', calls: [{ verb: 'echo' }, { tool: 'Glob', input: { pattern: '*' } }] }, 'Done.'),
  );
  await chat.end();
  const said = readFileSync(join(place, 'said'), 'utf8')
    .split('\n')
    .filter((line) => line.startsWith('{'));
  const endsTurn = (line: string) => /"type":"result"|"subtype":"init"/.test(line);
  const during = fc.array(damaged(said.filter((line) => !endsTurn(line))), { minLength: 400, maxLength: 400 });

  await fc.assert(
    fc.asyncProperty(fc.noShrink(fc.noBias(during)), damaged(said.filter(endsTurn)), async (lines, last) => {
      writeFileSync(join(place, 'extra'), [...lines, last].join('\n'));
      const next = converse(window, folder);
      next.decide = () => 'deny';
      const { sessionId } = await next.start();
      await next.send('replay');
      await eventually(() => next.all('result')[0] ?? next.all('exit')[0]);
      await next.end();
      expect(next.all('unknown').length).toBeGreaterThan(0);
      expect(next.all('verb').filter(({ tool }) => tool !== ECHO_TOOL.name)).toEqual([]);
      await eventually(() => processesWith(sessionId).length === 0);
      expect([helper.process.exitCode, window.link.state.get().status]).toEqual([null, 'connected']);
    }),
    { seed: 1, numRuns: 1, endOnFailure: true },
  );
});

test('run answers every damaged call in turn, and never with a programming error', async () => {
  const cwd = folderWith({ 'app.log': SMALL_LOG });
  const calls = [
    { verb: 'read', input: { where: 'level:error', count: 2, offset: 1, fields: ['service'] } },
    { verb: 'read', input: { at: '2026-03-01T10:01:00Z', before: 1, after: 1 } },
    { verb: 'aggregate', input: { groupBy: ['service', 'minute'], stats: 'latency_ms', limit: 3 } },
    { verb: 'series', input: { expr: 'mean(latency_ms, 3)', crossings: { above: 5 }, buckets: 'minute' } },
    { verb: 'filter', input: { where: 'service:pay', from: '2026-03-01T10:01:00Z' } },
    { verb: 'flag', input: { recordIndexes: [9], byteOffsets: [0], note: 'Here' } },
    { verb: 'graph', input: { name: 'Latency', series: ['latency_ms'], notes: [{ text: 'Here', recordIndex: 9 }] } },
    { verb: 'report', input: { name: 'Outage', sections: [{ kind: 'record', recordIndex: 2 }] } },
  ].map((call) => JSON.stringify(call));

  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.array(damaged(calls), { minLength: 300, maxLength: 300 })), async (lines) => {
      const { json, stderr } = await inquest(['run', 'app.log'], { cwd, stdin: lines.join('\n') });
      expect([json.length, stderr]).toEqual([lines.length, '']);
      const crashes = /Cannot read prop|is not a function|is not iterable|Invalid (time|array|typed)|call stack/;
      expect(json.flatMap(({ error = '' }, at) => (crashes.test(error) ? `${lines[at]}: ${error}` : []))).toEqual([]);
      expect(json.filter(({ ok }) => ok).length).toBeGreaterThan(10);
    }),
    { seed: 1, numRuns: 1, endOnFailure: true },
  );
});
