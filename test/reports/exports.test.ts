import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { lexer, walkTokens } from 'marked';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import type { ReportDocument } from '../../app/workspace/reports/document.ts';
import { toHtml } from '../../app/workspace/reports/export/html.ts';
import { toMarkdown } from '../../app/workspace/reports/export/markdown.ts';
import { jsonLines } from '../support/command-line.ts';
import { openWithExchange, table } from './support.ts';

const SECRET = 'hunter2-Zx81-plenty';
const hasPoppler = spawnSync('pdftotext', ['-v']).error === undefined;
const pdfText = (path: string) => spawnSync('pdftotext', ['-layout', path, '-'], { encoding: 'utf8' }).stdout;

const PIECES = [
  '<script>',
  '</pre>',
  '<img src=x onerror=a>',
  '"',
  '&lt;',
  '```',
  '~~~',
  '\n',
  '\n\n',
  '\r',
  '    ',
  '|',
  '\\',
  '# ',
  '- ',
  '1. ',
  '> ',
  '---',
  '===',
  '[a](http://b.example)',
  '![a](b)',
  '[a]: b',
  'http://c.example',
  'www.c.example',
  'a@c.example',
  '**',
  '_',
  'word',
  '\u001B[2J',
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => `a${pieces.join('')}z`);

function documentOf(text: string): ReportDocument {
  const rows = [false, true].map((marked) => ({ cells: [text], values: [text], marked }));
  return {
    title: text,
    facts: [{ label: 'Log', text }],
    fit: 'same',
    warnings: [text],
    notes: [{ kind: 'words', label: 'Notes', text }],
    parts: [
      {
        heading: text,
        blocks: [
          { kind: 'record', recordIndex: 0, level: 'error', place: text, text },
          { kind: 'table', columns: [{ heading: text, align: 'left' }], rows },
          { kind: 'picture', svg: '<svg/>', description: text },
          { kind: 'caption', text },
        ],
      },
    ],
  };
}

test('no text changes the markup of an HTML export', () => {
  const tagsOf = (text: string) =>
    toHtml(documentOf(text))
      .replace(/(alt|class)="[^"<>]*"/g, '')
      .match(/<[^>]*>/g);
  fc.assert(
    fc.property(hostile, (text) => {
      expect(tagsOf(text)).toEqual(tagsOf('plain'));
    }),
    { seed: 1 },
  );
});

test('no text becomes markup in a Markdown export', () => {
  function markupOf(text: string) {
    const types: string[] = [];
    void walkTokens(lexer(toMarkdown(documentOf(text))), ({ type }) => void types.push(type));
    return types.filter((type) => !['text', 'escape', 'space', 'paragraph', 'br'].includes(type));
  }
  fc.assert(
    fc.property(hostile, (text) => {
      expect(markupOf(text)).toEqual(markupOf('plain'));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a cell or a heading that starts like a formula is none in CSV', async () => {
  const files = { 'app.log': jsonLines(['=1+1', '@SUM(A1)', '-2+3\n=4'].map((msg) => ({ msg, n: -1 }))) };
  const { call, written } = await openWithExchange({ files });
  const columns = [{ key: 'message', heading: '=A1' }, { key: 'n' }];
  await call('report', { name: 'R', sections: [table({ fields: ['message', 'n'] }, { columns })], path: 'r.csv' });
  expect(Papa.parse(written('r.csv').trim()).data).toEqual([
    ["'=A1", 'n'],
    ["'=1+1", '-1'],
    ["'@SUM(A1)", '-1'],
    ["'-2+3\n=4", '-1'],
  ]);
});

test.each([true, false])('with maskSecrets %s, every export is masked to match', async (maskSecrets) => {
  const files = {
    'app.log': jsonLines([1, 2].map((n) => ({ time: `2026-03-01T10:00:0${n}Z`, msg: 'login', password: SECRET, n }))),
  };
  const { call, written, exchangeFolder } = await openWithExchange({ files, settings: { maskSecrets } });
  const words = `it sent password=${SECRET} again`;
  await call('flag', { recordIndexes: [0], note: words });
  await call('graph', { name: 'C', series: ['n'], notes: [{ text: words, recordIndex: 0 }], explanation: words });
  const sections = [
    { kind: 'finding', recordIndex: 0, title: words },
    { kind: 'chart', graph: 'C' },
    table({ verb: 'aggregate', groupBy: 'password' }),
  ];
  await call('report', { name: 'R', notes: words, sections });
  for (const ending of ['md', 'html', 'csv', ...(hasPoppler ? ['pdf'] : [])]) {
    await call('report', { name: 'R', path: `r.${ending}` });
    const text = ending === 'pdf' ? pdfText(join(exchangeFolder, 'r.pdf')) : written(`r.${ending}`);
    expect(text.includes('hunter2'), ending).toBe(!maskSecrets);
  }
});

test.skipIf(!hasPoppler)('a PDF spells out what its fonts lack, and loses no long line', async () => {
  const long = `${'x'.repeat(3000)}END`;
  const files = { 'app.log': jsonLines([{ msg: 'Ошибка café 失敗 🙂' }, { msg: long }]) };
  const { call, exchangeFolder } = await openWithExchange({ files });
  await call('report', {
    name: 'R',
    sections: [0, 1].map((recordIndex) => ({ kind: 'record', recordIndex })),
    path: 'r.pdf',
  });
  const text = pdfText(join(exchangeFolder, 'r.pdf'));
  expect(text).toMatch(/Ошибка\s+café \\u\{5931\}\\u\{6557\} \\u\{1F642\}/);
  expect(text).toContain('fonts lack');
  expect(text.replace(/\s/g, '')).toContain(long);
});
