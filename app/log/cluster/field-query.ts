// One term of a filter, on one mapped field.
import { PLACEHOLDER } from '../../../protocol/placeholder.ts';
import { numberIn } from '../column.ts';
import type { Comparison, Filter } from '../filter/filter.ts';
import { compares, comparesNumber, fitsWildcard } from '../filter/value-tests.ts';
import { and, type Dsl, escapeWildcard, exists, type Key, NOTHING, not, or, range, terms } from './dsl.ts';
import { FEW_VALUES, fewValues, noteTooLong } from './field-facts.ts';
import { TIME_FORMAT } from './keys.ts';
import { luceneRegex } from './lucene-regex.ts';
import { type Field, isString } from './mapping.ts';
import { refuseUnderMask, requireUnmasked, showsWords } from './mask-guard.ts';
import { fromKey } from './records.ts';
import { figure, type Run } from './run.ts';

export type Term = Extract<Filter, { kind: 'equals' | 'wildcard' | 'matches' | 'compare' }>;

const BOUNDS: Record<Comparison, string> = { '<': 'lt', '<=': 'lte', '>': 'gt', '>=': 'gte' };
/** What dynamic mapping keeps whole. */
const USUAL_KEYWORD_CHARS = 256;
const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

export async function fieldQuery(run: Run, field: Field, term: Term): Promise<Dsl> {
  if (term.kind === 'equals' && !(run.masker && PLACEHOLDER.test(term.value))) {
    if (run.masker && run.masker.maskField(field.name, term.value) !== term.value) return NOTHING;
    if (!isString(field)) return equalsTyped(field, term.value);
    if (field.whole && term.value.length <= USUAL_KEYWORD_CHARS) return terms(field.whole, [term.value]);
  } else if (term.kind === 'compare' && isOrderedAs(field, term.value)) {
    await requireUnmasked(run, field, 'a comparison with');
    const format = field.kind === 'date' ? { format: TIME_FORMAT } : {};
    return range(field.name, { [BOUNDS[term.comparison]]: term.digits ?? term.value, ...format });
  } else if (run.masker || !isString(field) || (term.kind === 'compare' && typeof term.value === 'number')) {
    return amongValues(run, field, term);
  }

  if (field.whole === undefined) {
    run.caveat(
      `Approximate: the cluster keeps "${field.name}" only as words, so it was matched by words, in any case.`,
    );
    return byWords(run, field.name, term);
  }
  const whole = byWholeValue(field.whole, term);
  const canUseWords = term.kind !== 'compare';
  const consequence = canUseWords ? 'Those were matched by words, in any case.' : 'Those did not match.';
  if (!(await noteTooLong(run, field, consequence)) || !canUseWords) return whole;
  return or(whole, and(not(exists(field.whole)), await byWords(run, field.name, term)));
}

function isOrderedAs({ kind }: Field, value: string | number): boolean {
  return typeof value === 'number' ? kind === 'number' : kind === 'date' || kind === 'ip';
}

/** A value that the field's type cannot hold matches nothing, where the server would refuse it. */
function equalsTyped({ name, kind }: Field, value: string): Dsl {
  if (kind === 'number' && !NUMBER.test(value)) return NOTHING;
  if (kind === 'date') return range(name, { gte: value, lte: value, format: TIME_FORMAT });
  return { match: { [name]: { query: value, lenient: true } } };
}

function byWholeValue(name: string, term: Term): Dsl {
  switch (term.kind) {
    case 'equals':
      return terms(name, [term.value]);
    case 'wildcard':
      return { wildcard: { [name]: { value: term.parts.map(escapeWildcard).join('*') } } };
    case 'matches':
      return { regexp: { [name]: { value: luceneRegex(term.source, term.flags), flags: 'NONE' } } };
    case 'compare':
      return range(name, { [BOUNDS[term.comparison]]: term.value });
  }
}

async function byWords(run: Run, name: string, term: Term): Promise<Dsl> {
  switch (term.kind) {
    case 'equals':
      return phrase(run, term.value, { match_phrase: { [name]: term.value } });
    case 'wildcard':
      return and(exists(name), ...term.parts.filter(Boolean).map((part) => partAmongWords(name, part)));
    case 'matches':
      return byWholeValue(name, { ...term, flags: `${term.flags}i` });
    case 'compare':
      throw new Error(`The cluster keeps "${name}" only as words, which have no order. Compare another field.`);
  }
}

function partAmongWords(name: string, part: string): Dsl {
  if (/^[\p{L}\p{N}_]+$/u.test(part)) return { wildcard: { [name]: { value: `*${part}*`, case_insensitive: true } } };
  return { match_phrase: { [name]: { query: part, zero_terms_query: 'all' } } };
}

/** A query for these words, unless they are found only inside masked secrets. */
export async function phrase(run: Run, words: string, query: Dsl): Promise<Dsl> {
  return !run.masker || (await showsWords(run, run.masker, words, query)) ? query : NOTHING;
}

/** Tests each of a field's values here, as masked, and asks the cluster for those that pass. */
async function amongValues(run: Run, field: Field, term: Term): Promise<Dsl> {
  if (term.kind === 'matches') {
    if (run.masker) refuseUnderMask('a regular expression', 'Use words, or field:value with OR.');
    throw new Error(`The cluster does not keep "${field.name}" as text. Use a comparison or a wildcard.`);
  }
  const values = await fewValues(run, field);
  if (!values) {
    const many = `"${field.name}", which has more than ${figure(FEW_VALUES)} values or is kept as words`;
    if (run.masker && isString(field)) refuseUnderMask(`this term on ${many},`, 'Use words or whole values.');
    throw new Error(`The cluster cannot test that on ${many}: it is mapped as ${field.type}. Use whole values.`);
  }
  await noteTooLong(run, field, 'Those did not match.');
  const passing = values.filter(({ key }) => passes(String(fromKey(field, key, run.masker)), term));
  const keyOf = ({ key }: { key: Key }): Key =>
    field.kind === 'boolean' || field.kind === 'date' ? fromKey(field, key) : key;
  return terms(field.whole!, passing.map(keyOf));
}

export function passes(value: string, term: Exclude<Term, { kind: 'matches' }>): boolean {
  if (term.kind === 'equals') return value === term.value;
  if (term.kind === 'wildcard') return fitsWildcard(value, term.parts);
  return typeof term.value === 'number'
    ? comparesNumber(numberIn(value), () => value, term)
    : compares(value, term.comparison, term.value);
}
