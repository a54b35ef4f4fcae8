import { numberIn } from '../column.ts';
import { levelOf } from '../formats/levels.ts';
import type { FieldInfo } from '../log.ts';
import { LEVELS } from '../record.ts';
import type { Comparison, Filter } from './filter.ts';
import { FilterError, nearestName } from './mistake.ts';
import { parseAge, parseMoment, periodEndMs, type Clock } from './moment.ts';
import type { Term, Value } from './tokens.ts';
import { isLongInteger } from './value-tests.ts';

/** Times keep microseconds, so half of one turns an inclusive bound into an exclusive one. */
export const JUST_MS = 0.0005;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

type Relation = Comparison | '=';
type Fail = (reason: string) => never;

/** A bare `index` with a whole number is the record's position, even in a log that has a field of that name. */
export function isIndexTerm({ field, value }: Term): boolean {
  return field?.name === 'index' && !field.quoted && /^\d+$/.test(value.parts.join('*'));
}

/** Whether what a term means depends on the type of its field. */
export function needsType({ field, value }: Term): boolean {
  return /[<>]/.test(field?.operator ?? '') && (value.quoted || !NUMBER.test(value.parts.join('*')));
}

/** What one term of the filter `text` means. */
export function termFilter(text: string, term: Term, clock: Clock, known: FieldInfo[]): Filter {
  const { field, value } = term;
  const fail: Fail = (reason) => {
    throw new FilterError(reason, text, value.start === value.end ? term : value);
  };
  if (value.unclosed === '"') fail('This quote is never closed. Add a " at its end.');
  if (value.regex) checkRegex(value.regex, fail);
  if (value.unclosed) fail('This regular expression is not closed. End it with "/", or quote it to search for text.');
  if (!field) return value.regex ? { kind: 'regex', ...value.regex } : { kind: 'text', text: value.parts.join('*') };

  if (value.start === value.end) {
    fail(`A value must come right after "${text.slice(term.start, term.end).trim()}", with no space.`);
  }
  const relation = field.operator === '!=' ? '=' : field.operator;
  const written = value.parts.join('*');
  const isPlain = value.parts.length === 1 && !value.regex;
  let filter: Filter;
  if (isIndexTerm(term)) filter = indexFilter(relation, Number(written));
  else if (field.name === 'level' && isPlain) filter = levelFilter(relation, written, fail);
  else if (field.name === 'time' && isPlain) filter = timeFilter(relation, written, clock, fail);
  else if (relation === '=') filter = matchFilter(field.name, value);
  else if (!isPlain) fail(`"${relation}" compares with one value. Use ":" for a wildcard or a regular expression.`);
  else filter = compareFilter(field.name, relation, value, known, fail);
  return field.operator === '!=' ? { kind: 'not', filter } : filter;
}

function checkRegex({ source, flags }: { source: string; flags: string }, fail: Fail): void {
  try {
    RegExp(source, flags);
  } catch (error) {
    const cause = String(error).split(': ').at(-1)?.toLowerCase();
    fail(`This is not a regular expression: ${cause}. Correct it, or quote it to search for text.`);
  }
}

function matchFilter(field: string, { parts, regex }: Value): Filter {
  if (regex) return { kind: 'matches', field, ...regex };
  if (parts.length === 1) return { kind: 'equals', field, value: parts.join('') };
  return parts.join('') === '' ? { kind: 'exists', field } : { kind: 'wildcard', field, parts };
}

function compareFilter(field: string, comparison: Comparison, value: Value, known: FieldInfo[], fail: Fail): Filter {
  const written = value.parts.join('');
  const isNumeric = known.some(({ name, type }) => name === field && type === 'number');
  if (NUMBER.test(written) && (isNumeric || !value.quoted)) {
    const digits = isLongInteger(written) ? written : undefined;
    return { kind: 'compare', field, comparison, value: Number(written), digits };
  }
  // Logged text such as `1.2s` counts in milliseconds; the unit of a plain number is known only from its field's name.
  const takesUnit = isNumeric ? /(?:ms|millis)$/i.test(field) && /(?:s|min)$/.test(written) : !value.quoted;
  if (takesUnit && !Number.isNaN(numberIn(written)))
    return { kind: 'compare', field, comparison, value: numberIn(written) };
  if (isNumeric) fail(`"${field}" holds numbers, and "${written}" is not one. Write digits with no unit, such as 200.`);
  if (/^[<>=!]/.test(written) && !value.quoted) fail('A term has one comparison: >, >=, < or <=.');
  return { kind: 'compare', field, comparison, value: written };
}

/** The whole numbers from 0 that stand in this relation to `n`. */
function indexFilter(relation: Relation, n: number): Filter & { kind: 'indexes' } {
  const first = relation.startsWith('<') ? 0 : relation === '>' ? n + 1 : n;
  const last = relation.startsWith('>') ? Number.MAX_SAFE_INTEGER : relation === '<' ? n - 1 : n;
  return { kind: 'indexes', first, last };
}

function levelFilter(relation: Relation, written: string, fail: Fail): Filter {
  const level = levelOf(written);
  if (!level) {
    const nearest = nearestName(written, LEVELS);
    fail(`No level "${written}". ${nearest ? `Did you mean "${nearest}"?` : `The levels are ${LEVELS.join(', ')}.`}`);
  }
  const { first, last } = indexFilter(relation, LEVELS.indexOf(level));
  return { kind: 'level', levels: LEVELS.slice(first, last + 1) };
}

function timeFilter(relation: Relation, written: string, clock: Clock, fail: Fail): Filter {
  const timeMs = parseMoment(written, clock);
  if (timeMs === null) fail(`"${written}" is not a time. Write it like 2026-03-01T10:00, or as an age like -15m.`);
  switch (relation) {
    case '>':
      return { kind: 'during', fromMs: timeMs + JUST_MS };
    case '>=':
      return { kind: 'during', fromMs: timeMs };
    case '<':
      return { kind: 'during', toMs: timeMs - JUST_MS };
    case '<=':
      return { kind: 'during', toMs: timeMs };
    case '=':
      if (parseAge(written) !== null) fail('An age needs a comparison, as in time>-15m.');
      return { kind: 'during', fromMs: timeMs, toMs: periodEndMs(written, timeMs, clock.zone) - JUST_MS };
  }
}
