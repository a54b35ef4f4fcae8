import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EVERYTHING, type Filter } from '../../app/log/filter/filter.ts';
import { jsonFields } from '../../app/log/formats/keyed/json-lines.ts';
import type { Log } from '../../app/log/log.ts';
import { openPaths, temporaryFile } from '../support/open-text.ts';
import { AWKWARD_LOGS, FIELDS, filtersOver, jsonObject, START_MS } from './awkward-logs.ts';
import { expectSameRecords, matches, plainStats, readPlainly, valueOf, type PlainRecord } from './plain-log.ts';

const seed = Number(process.env.INQUEST_SEED ?? 1);
const effort = Number(process.env.INQUEST_EFFORT ?? 1);
const FIELDS_OF = {
  jsonl: FIELDS,
  logfmt: FIELDS,
  bare: FIELDS,
  text: [...FIELDS, 'source'],
  fluxtion: ['n.a', 'nodeLogs', 'level', 'message', 'event'],
  csv: ['a', 'level', 'message'],
};

async function expectSameAnswers(log: Log, plain: PlainRecord[], filter: Filter, [first, second]: string[]) {
  const matching = plain.filter((record) => matches(record, filter));
  const [page, stats, { groups }, histogram] = await Promise.all([
    log.page({ filter, offset: 1, limit: 5 }),
    log.stats({ filter, field: first! }),
    log.group({ filter, by: [second!, 'level'], stats: first }),
    log.histogram({ filter, fromMs: START_MS, bucketMs: 1000, buckets: 3 }),
  ]);
  expect([page.total, page.records.map(({ index }) => index)]).toEqual([
    matching.length,
    matching.slice(1, 6).map(({ index }) => index),
  ]);
  expect(stats).toMatchObject(plainStats(matching, first!));

  const byValue = new Map<string, PlainRecord[]>();
  for (const record of matching) {
    const key = JSON.stringify([valueOf(record, second!)?.toString(), record.level]);
    byValue.set(key, [...(byValue.get(key) ?? []), record]);
  }
  expect(groups).toMatchObject(
    [...byValue.values()]
      .sort((a, b) => b.length - a.length)
      .map((members) => ({ count: members.length, firstIndex: members[0]!.index, stats: plainStats(members, first!) })),
  );
  const inSecond = (at: number) =>
    matching.filter(({ timeMs }) => Math.floor((timeMs! - START_MS) / 1000) === at).length;
  expect([...histogram.rows[0]!.counts]).toEqual([0, 1, 2].map(inSecond));
}

describe.each(Object.keys(AWKWARD_LOGS) as (keyof typeof AWKWARD_LOGS)[])('%s', (kind) => {
  const fields = FIELDS_OF[kind];
  const format = kind === 'bare' ? 'text' : kind;

  function agreesWithThePlainWay(workerCount: fc.Arbitrary<number>, filter: fc.Arbitrary<Filter>, numRuns: number) {
    const path = temporaryFile('');
    const question = fc.tuple(filter, fc.shuffledSubarray(fields, { minLength: 2, maxLength: 2 }));
    const property = fc.asyncProperty(
      AWKWARD_LOGS[kind],
      fc.integer({ min: 3, max: 200 }),
      workerCount,
      fc.array(question, { minLength: 4, maxLength: 4 }),
      async (content, segments, workers, questions) => {
        writeFileSync(path, content);
        const segmentBytes = Math.ceil(content.length / segments);
        const platform = workers === 0 ? { segmentBytes } : { segmentBytes, workerCount: workers, inline: undefined };
        const log = openPaths([path], { format, platform });
        // Asked at once, these columns are taken in the same pass as the index.
        await log.columns({ filter: EVERYTHING, fields: fields.slice(0, 2) });
        try {
          const plain = await readPlainly(path, content, format);
          await expectSameRecords(log, plain, fields);
          for (const [asked, named] of questions) await expectSameAnswers(log, plain, asked, named);
        } finally {
          await log.close();
        }
      },
    );
    return fc.assert(property, { seed, numRuns: numRuns * effort, endOnFailure: effort === 1 });
  }

  test('answers as a plain reading does, wherever the file is cut', () =>
    agreesWithThePlainWay(fc.constant(0), filtersOver(fields), 30));

  test('answers the same from any number of workers', () => {
    const expression = fc.record({
      source: fc.constantFrom('caf.', 'a=\\d|say', '^\\d', 'cache$', 'ca?che x*', '(?:CACHE)? ПРИВЕТ'),
      flags: fc.constantFrom('', 'i', 'm'),
    });
    const searches = expression.chain((parts) =>
      fc.constantFrom<Filter>({ kind: 'regex', ...parts }, { kind: 'matches', field: 'message', ...parts }),
    );
    return agreesWithThePlainWay(fc.integer({ min: 1, max: 3 }), fc.oneof(searches, filtersOver(fields)), 3);
  });
});

test('reads valid JSON as JSON.parse does', () => {
  function* flatten(object: object, prefix: string): Generator<[string, unknown]> {
    for (const [key, value] of Object.entries(object)) {
      if (value && typeof value === 'object' && !Array.isArray(value)) yield* flatten(value, `${prefix}${key}.`);
      else yield [prefix + key, value];
    }
  }
  const plainKeys = jsonObject.filter((text) => !text.includes('"n.a"') && !text.includes('9007199254740993'));
  fc.assert(
    fc.property(
      fc.oneof(
        plainKeys,
        fc
          .dictionary(
            fc.string().filter((key) => !key.includes('.')),
            fc.jsonValue(),
          )
          .map((object) => JSON.stringify(object)),
      ),
      (text) => {
        const fields = jsonFields(text)!;
        for (const [name, value] of flatten(JSON.parse(text), '')) {
          const unsafe = typeof value === 'number' && typeof fields[name] === 'string';
          expect(Array.isArray(value) || unsafe ? JSON.parse(fields[name] as string) : fields[name]).toEqual(value);
        }
      },
    ),
    { seed, numRuns: 300 * effort },
  );
});
