import type { Filter } from '../filter/filter.ts';
import { HOLE } from '../patterns/shape-table.ts';
import { type Level, LEVELS } from '../record.ts';
import { isoTime } from '../time/time-text.ts';
import { and, type Dsl, escapeWildcard, exists, type Key, NOTHING, not, or, range, terms } from './dsl.ts';
import { searchable } from './field-facts.ts';
import { fieldQuery, passes, phrase, type Term } from './field-query.ts';
import { ALL, withIndexes } from './indexes.ts';
import { between } from './keys.ts';
import type { Field } from './mapping.ts';
import { templateOf } from './patterns.ts';
import { levelIn } from './records.ts';
import type { Run } from './run.ts';

/** A filter as a query. Where the cluster cannot match as a file would, the run gets a caveat, or this throws. */
export async function compile(run: Run, filter: Filter): Promise<Dsl> {
  switch (filter.kind) {
    case 'and':
      return and(...(await compileEach(run, filter.filters)));
    case 'or':
      return or(...(await compileEach(run, filter.filters)));
    case 'not':
      return not(await compile(run, filter.filter));
    case 'indexes':
      return withIndexes(run, filter.first, filter.last);
    case 'during':
      return during(run.mapping.time, filter);
    case 'level':
      return withLevels(run, filter.levels);
    case 'text':
      return withText(run, filter.text);
    case 'regex': {
      const query = await compile(run, { ...filter, kind: 'matches', field: 'message' });
      run.caveat(
        'Approximate: the regular expression was tried on the message alone. Put field: before it for another field.',
      );
      return query;
    }
    case 'exists':
      if (filter.field === 'level') return withLevels(run, LEVELS);
      if (['pattern', 'message', 'file'].includes(filter.field)) return ALL;
      return or(...(await searchable(run, filter.field)).map(({ name }) => exists(name)));
    default:
      return withTerm(run, filter);
  }
}

/** One at a time, since a term can take a request, and a filter can have thousands. */
async function compileEach(run: Run, filters: Filter[]): Promise<Dsl[]> {
  const queries: Dsl[] = [];
  for (const filter of filters) queries.push(await compile(run, filter));
  return queries;
}

function during(time: Field, { fromMs = -Infinity, toMs = Infinity }: { fromMs?: number; toMs?: number }): Dsl {
  if (time.type !== 'date_nanos') return between(time, Math.ceil(fromMs), Math.floor(toMs) + 1);
  const bounds = [between(time, Math.floor(fromMs), Math.floor(toMs) + 1)];
  const format = 'strict_date_optional_time_nanos';
  if (fromMs % 1 > 0) bounds.push(range(time.name, { gte: microsecond(fromMs, Math.ceil), format }));
  if (toMs > 0 && toMs < Infinity)
    bounds.push(range(time.name, { lt: microsecond(toMs, (micros) => Math.floor(micros) + 1), format }));
  return and(...bounds);
}

/** A bound is a whole microsecond or lies halfway between two, as nearly as a double can say. */
function microsecond(timeMs: number, round: (micros: number) => number): string {
  return isoTime(Math.floor(timeMs) + round(Math.round((timeMs % 1) * 2000) / 2) / 1000);
}

function withLevels({ mapping, snapshot }: Run, levels: readonly Level[]): Dsl {
  const spelled = (field: Field, at: number, wanted: readonly Level[]): Dsl => {
    const isWanted = (key: Key): boolean => wanted.some((level) => level === levelIn(field, key));
    return terms(field.whole!, snapshot.spellings[at]!.filter(isWanted));
  };
  const known = mapping.level.map((field, at) => spelled(field, at, LEVELS));
  return or(...mapping.level.map((field, at) => and(spelled(field, at, levels), not(...known.slice(0, at)))));
}

async function withText(run: Run, text: string): Promise<Dsl> {
  if (text === '') return ALL;
  const part = run.masker ? '' : ' For part of a word, write message:*part*.';
  run.caveat(`Approximate: text was matched by whole words, as the cluster analysed them.${part}`);
  const inMessage = run.mapping.message.flatMap(({ name, words }): Dsl[] => {
    if (words) return [{ match_phrase: { [words]: text } }];
    return run.masker ? [] : [{ wildcard: { [name]: { value: `*${escapeWildcard(text)}*`, case_insensitive: true } } }];
  });
  if (run.masker && run.mapping.message.some(({ words }) => !words)) {
    run.caveat('Approximate: the message is a keyword, which is matched only as a whole while secrets are masked.');
  }
  return phrase(run, text, or({ multi_match: { query: text, type: 'phrase', lenient: true } }, ...inMessage));
}

async function withTerm(run: Run, term: Term): Promise<Dsl> {
  if (term.field === 'pattern') return withPattern(run, term);
  if (term.field === 'level') {
    const pattern = term.kind === 'matches' ? new RegExp(term.source, term.flags) : undefined;
    return withLevels(
      run,
      LEVELS.filter((level) => (term.kind === 'matches' ? pattern?.test(level) : passes(level, term))),
    );
  }
  const fields = await searchable(run, term.field);
  const queries = await Promise.all(fields.map((field) => fieldQuery(run, field, term)));
  return or(...queries.map((query, at) => and(query, not(...fields.slice(0, at).map(({ name }) => exists(name))))));
}

async function withPattern(run: Run, term: Term): Promise<Dsl> {
  if (term.kind !== 'equals')
    throw new Error('On a cluster, a pattern is named by its whole id, as in pattern:p1x09ab.');
  const template = await templateOf(run, term.value);
  run.caveat(
    'Approximate: a pattern was matched by the fixed words of its template, which other messages may have too.',
  );
  const parts = template.split(HOLE);
  const queries = run.mapping.message.map(({ name, words }): Dsl => {
    if (!words) return { wildcard: { [name]: { value: `${parts.map(escapeWildcard).join('*')}*` } } };
    const fixed = parts.flatMap((part, at) => wholeWordsOf(part, at > 0, at < parts.length - 1) || []);
    return and(
      exists(name),
      ...fixed.map((query) => ({ match_phrase: { [words]: { query, zero_terms_query: 'all' } } })),
    );
  });
  return queries.length > 0 ? or(...queries) : NOTHING;
}

/** An analyser may join what touches a hole, as in `db.<*>`, into one word with it. */
function wholeWordsOf(part: string, followsHole: boolean, precedesHole: boolean): string {
  const start = followsHole ? part.replace(/^[\p{L}\p{N}_.:']+/u, '') : part;
  return (precedesHole ? start.replace(/(?<![\p{L}\p{N}_.:'])[\p{L}\p{N}_.:']+$/u, '') : start).trim();
}
