import { expect, test } from 'vitest';
import { openPaths, temporaryFile } from '../support/open-text.ts';
import { WRAP } from './read.ts';

const ID = 'deadbeef0123456789ab';
const LINE = `{"msg":"Paid","id":"${ID}"}\n`;
const AS_PART = { cri: (line) => line.replace(' F ', ' P '), docker: (line) => line.replace('\\n"', '"') };

test.each(Object.entries(AS_PART))('an id is found wherever %s cut its line', async (name, asPart) => {
  const cuts = Array.from({ length: LINE.length - 2 }, (_, at) => at + 1);
  const lines = cuts.map((at) => asPart(WRAP[name](`${LINE.slice(0, at)}\n`)) + WRAP[name](LINE.slice(at)));
  const log = openPaths([temporaryFile(lines.join('') + WRAP[name](LINE.replace('89', '98')), 'app.log')]);
  expect(await log.count({ filter: { kind: 'equals', field: 'id', value: ID } })).toBe(cuts.length);
  expect(await log.count({ filter: { kind: 'text', text: ID } })).toBe(cuts.length);
});
