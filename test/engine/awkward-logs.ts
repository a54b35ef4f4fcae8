// Logs that are made to trip a fast path, and filters to try on them.
import fc from 'fast-check';
import type { Filter } from '../../app/log/filter/filter.ts';

export const START_MS = Date.parse('2026-03-01T23:59:58Z');
export const FIELDS = ['a', 'ab', 'n.a', 'level', 'message', 'event'];

// oxfmt-ignore
const WORDS = [
  'cache', 'CACHE', 'Café', 'CAFÉ', 'ПРИВЕТ', 'привет', '花子', '😀', 'say "hi"', '"level":"fatal"', 'level=fatal', 'a=7',
  'ab=1,a=2', '(a=3)', "a='x y'", 'a="x y"', 'a="', 'C:\\tmp\\', '/api/x', '<b>', '{', '}', '[', ']', ',', "it's", '\t', '34ms',
  'a-word-that-is-longer-than-two-vectors-of-bytes', '5', '---',
];
const phrase = fc.array(fc.constantFrom(...WORDS), { maxLength: 4 }).map((words) => words.join(' '));
/** Now and then longer than a worker looks back or ahead. */
const sentence = fc.oneof(
  { weight: 60, arbitrary: phrase },
  { weight: 1, arbitrary: phrase.map((text) => `${'x '.repeat(12_000)}${text}`) },
);
const scalar = fc.constantFrom('5', '5.0', '-2.5', '1e+2', '0', '007', '9007199254740993', '34ms', 'true', 'null', 'x');
const level = fc.constantFrom('info', 'INFO', 'warn', 'error', 'Information', 'eror', 'loud');
const timeMs = fc.integer({ min: START_MS, max: START_MS + 4000 });
const time = fc
  .tuple(
    timeMs,
    fc.oneof(
      { weight: 6, arbitrary: fc.constant('Z') },
      { weight: 1, arbitrary: fc.constantFrom('123Z', '123456789+02:00', '+02:00', '') },
    ),
  )
  .map(([ms, end]) => new Date(ms).toISOString().replace('Z', end));

const escapedAscii = (json: string) =>
  json
    .replace(/[^ -;=?-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replaceAll('/', '\\/');
const quoted = fc
  .tuple(sentence, fc.boolean())
  .map(([text, ascii]) => (ascii ? escapedAscii(JSON.stringify(text)) : JSON.stringify(text)));
const inQuotes = (text: string) => `"${text}"`;

const jsonValue = fc.oneof(
  quoted,
  fc.constantFrom('5', '5.0', '-2.5', '1e2', '9007199254740993', 'true', 'null', '"5"', '{}', '[]'),
  quoted.map((item) => `[${item},[1,{"a":2}]]`),
);
const jsonMember: fc.Arbitrary<[string, string]> = fc.oneof(
  fc.tuple(fc.constantFrom('time', 'ts'), fc.oneof(time.map(inQuotes), timeMs.map(String), fc.constant('"soon"'))),
  fc.tuple(
    fc.constantFrom('level', 'severity', 'le\\u0076el'),
    fc.oneof(level.map(inQuotes), fc.constantFrom('30', 'null')),
  ),
  fc.tuple(fc.constantFrom('msg', 'event', 'a', 'ab', 'n.a'), jsonValue),
  fc.tuple(
    fc.constant('n'),
    jsonValue.map((value) => `{"level":"fatal","a":${value}}`),
  ),
);

export const jsonObject = fc
  .tuple(fc.array(jsonMember, { maxLength: 5 }), fc.constantFrom('', '', ' '))
  .map(([members, gap]) => `{${gap}${members.map(([key, value]) => `"${key}":${gap}${value}`).join(`,${gap}`)}}`);

const logfmtLine = fc
  .array(
    fc.oneof(
      time.map((value) => `time=${value}`),
      level.map((value) => `level=${value}`),
      fc
        .tuple(fc.constantFrom('msg', 'event', 'a', 'ab', 'n.a'), fc.oneof(quoted, scalar, phrase))
        .map((pair) => pair.join('=')),
    ),
    { minLength: 1, maxLength: 5 },
  )
  .map((pairs) => pairs.join(' '));

const pairs = fc.array(fc.tuple(fc.constantFrom('a', 'ab', 'n.a', 'event'), fc.oneof(scalar, quoted)), {
  maxLength: 3,
});
const frames = fc.array(
  sentence.map((text) => `\n\tat ${text}`),
  { maxLength: 3 },
);
const textRecord = fc
  .tuple(time, level, sentence, pairs, frames)
  .map(
    ([at, word, text, fields, stack]) =>
      `${at} ${word} [main] ${text} ${fields.map((pair) => pair.join('=')).join(' ')}${stack.join('')}`,
  );

const auditRecord = fc.tuple(timeMs, level, sentence, fc.oneof(scalar, phrase), scalar).map(
  ([ms, word, text, first, second]) => `#10:00:00.000 [main] ${word} audit
eventLogRecord:
    logTime: ${ms}
    event: Call
    eventToString: ${text}
    nodeLogs:
        - n: { a: ${first}, b: 1}
        - n: { b: ${second}}
---`,
);

const cell = (text: string) => (/[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
const csvRow = fc
  .tuple(time, level, sentence, frames, scalar)
  .map(([at, word, text, stack, a]) => [at, word, cell(text + stack.join('')), a].join(','));

function damaged(record: fc.Arbitrary<string>) {
  const cut = fc.tuple(record, fc.nat()).map(([text, at]) => text.slice(0, at % (text.length + 1)).toWellFormed());
  return fc.oneof(
    { weight: 12, arbitrary: record },
    { weight: 1, arbitrary: cut },
    { weight: 1, arbitrary: fc.oneof(phrase, fc.constantFrom('', '  ')) },
  );
}

/** The opening makes sure that every field exists, so that none is taken for a number in text. */
function logOf(opening: string, record: fc.Arbitrary<string>) {
  return fc
    .tuple(fc.array(record, { minLength: 1, maxLength: 30, size: 'max' }), fc.constantFrom('\n', '\r\n'), fc.boolean())
    .map(([records, lineBreak, closed]) =>
      ([opening, ...records].join('\n') + (closed ? '\n' : '')).replaceAll('\n', lineBreak),
    );
}

const AT = '2026-03-01T23:59:58.000Z';

export const AWKWARD_LOGS = {
  jsonl: logOf(`{"time":"${AT}","level":"info","msg":"up","a":1,"ab":1,"n":{"a":1}}\n`.repeat(3), damaged(jsonObject)),
  logfmt: logOf(`time=${AT} level=info msg=up a=1 ab=1 n.a=1`, damaged(logfmtLine)),
  text: logOf(`${AT} INFO [main] up a=1 ab=1 n.a=1\n`.repeat(3), damaged(textRecord)),
  bare: logOf(
    'up a=1 ab=1 n.a=1\n'.repeat(3),
    fc.oneof(
      sentence,
      level.map((word) => `${word}: a=5`),
    ),
  ),
  fluxtion: logOf('eventLogRecord:\n    logTime: 1\n    nodeLogs:\n        - n: { a: 1}\n---', damaged(auditRecord)),
  csv: logOf(`time,level,message,a\n${`${AT},info,up,1\n`.repeat(40)}`, csvRow),
};

export function filtersOver(fields: string[]): fc.Arbitrary<Filter> {
  const field = fc.constantFrom(...fields);
  const piece = fc
    .tuple(fc.constantFrom(...WORDS), fc.nat(2))
    .map(([word, skip]) => Array.from(word).slice(skip).join('') || word);
  const term: fc.Arbitrary<Filter> = fc.oneof(
    { weight: 4, arbitrary: fc.record({ kind: fc.constant('text' as const), text: piece }) },
    fc.record({
      kind: fc.constant('equals' as const),
      field,
      value: fc.constantFrom('5', '100', 'x', 'true', 'cache', '9007199254740993', ''),
    }),
    fc.record({
      kind: fc.constant('wildcard' as const),
      field,
      parts: fc.array(fc.constantFrom('', 'ca', 'e', '5'), { minLength: 2, maxLength: 3 }),
    }),
    fc.record({ kind: fc.constant('exists' as const), field }),
    fc.record({
      kind: fc.constant('compare' as const),
      field,
      comparison: fc.constantFrom('<', '<=', '>', '>='),
      value: fc.constantFrom(5, 34, 'c'),
    }),
    fc.record({
      kind: fc.constant('level' as const),
      levels: fc.subarray(['info', 'warn', 'error', 'fatal'] as const),
    }),
    fc.record({ kind: fc.constant('during' as const), fromMs: timeMs, toMs: timeMs }),
    fc.record({ kind: fc.constant('indexes' as const), first: fc.nat(20), last: fc.nat(40) }),
  );
  const negated = fc.oneof(
    term,
    term,
    term.map((filter): Filter => ({ kind: 'not', filter })),
  );
  return fc.oneof(
    negated,
    fc.record({ kind: fc.constantFrom('and' as const, 'or' as const), filters: fc.array(negated, { maxLength: 3 }) }),
  );
}
