import { describe, expect, test } from 'vitest';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { openPaths, temporaryFile } from '../support/open-text.ts';
import { WRAP } from './read.ts';

const ID = 'deadbeef0123456789ab';
const LINE = `{"msg":"Paid","id":"${ID}","password":"Zq9xhunter"}\n`;
const AS_PART = { cri: (line) => line.replace(' F ', ' P '), docker: (line) => line.replace('\\n"', '"') };

describe.each(Object.entries(AS_PART))('wherever %s cuts a long line', (name, asPart) => {
  const cuts = Array.from({ length: LINE.length - 2 }, (_, at) => at + 1);
  const lines = cuts.map((at) => asPart(WRAP[name](`${LINE.slice(0, at)}\n`)) + WRAP[name](LINE.slice(at)));
  const open = () => openPaths([temporaryFile(lines.join('') + WRAP[name](LINE.replace('89', '98')), 'app.log')]);

  test('an id is found', async () => {
    const log = open();
    expect(await log.count({ filter: { kind: 'equals', field: 'id', value: ID } })).toBe(cuts.length);
    expect(await log.count({ filter: { kind: 'text', text: ID } })).toBe(cuts.length);
  });

  test('a secret is masked', async () => {
    const [log, options] = [open(), { mask: { key: 'key', personalData: false } }];
    const { records } = await log.page({ filter: EVERYTHING, offset: 0, limit: 100 }, options);
    expect(JSON.stringify(records)).not.toMatch(/Zq9x|unter/);
    expect(records.filter(({ fields }) => fields.id === ID)).toHaveLength(cuts.length);
    expect(await log.count({ filter: { kind: 'wildcard', field: 'password', parts: ['Zq', ''] } }, options)).toBe(0);
    expect(await log.count({ filter: { kind: 'equals', field: 'id', value: ID } }, options)).toBe(cuts.length);
  });
});
