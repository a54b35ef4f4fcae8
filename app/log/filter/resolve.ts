import type { Log, QueryOptions } from '../log.ts';
import { BUILT_IN_FIELDS } from '../record.ts';
import { EVERYTHING, type Filter } from './filter.ts';
import { anyMatch, unknownField } from './look-up.ts';
import { FilterError } from './mistake.ts';
import { parseAge } from './moment.ts';
import { parseTokens } from './parse.ts';
import { isIndexTerm, needsType, termFilter } from './term.ts';
import { tokenize, type FieldName, type Term, type Token } from './tokens.ts';
import { quote } from './write.ts';

export interface ResolvedFilter {
  filter: Filter;
  /** Something that looked like syntax, such as a URL or a stack frame, was searched for as it stands. */
  searchedAsText: boolean;
  /** The same filter in a form that more terms can be added to: pasted text is quoted. */
  text: string;
}

export type ResolveOptions = QueryOptions & { zone: string; nowMs?: number };

const STACK_FRAME = /^(?:at \S.*(?::\d+\)?|\((?:Native Method|Unknown Source|<anonymous>)\))|File ".*", line \d+.*)$/;
const PLACE =
  /^(?:localhost|\S+\.(?:java|kt|scala|[cm]?[jt]sx?|py|go|rs|rb|php|cs|c|cc|cpp|h|com|org|net|io)):\d[\d:]*$/;
const MAX_LENGTH = 65_536;

/** Reads a filter and checks its field names against the log. Throws a `FilterError` that points at any mistake. */
export async function resolveFilter(text: string, log: Log, options: ResolveOptions): Promise<ResolvedFilter> {
  const { zone, nowMs = Date.now(), ...queryOptions } = options;
  if (text.length > MAX_LENGTH) {
    const span = { start: MAX_LENGTH, end: text.length };
    throw new FilterError(`A filter can be ${MAX_LENGTH} characters long. Search for a shorter part.`, text, span);
  }
  const phrase = text.trim();
  const pasted: ResolvedFilter = { filter: { kind: 'text', text: phrase }, searchedAsText: true, text: quote(phrase) };
  if (STACK_FRAME.test(phrase) && !/^at .*\s(?:OR|AND|NOT|-?[\w.]+[:<>=])/.test(phrase)) return pasted;

  const tokens = tokenize(text);
  const occurs = (filter: Filter): Promise<boolean> => anyMatch(log, filter, queryOptions);
  const isField = async (name: string): Promise<boolean> => isBuiltIn(name) || occurs({ kind: 'exists', field: name });

  const literal = new Set<number>();
  try {
    for (const token of tokens) {
      const field = namedField(token);
      if (!field || isLabel(token) || (await isField(field.name))) continue;
      const written = text.slice(token.start, token.end);
      if (token.kind === 'term' && (PLACE.test(written) || (await occurs({ kind: 'text', text: written })))) {
        literal.add(token.start);
      } else if (!mayYetAppear(log, options)) {
        const reason = await unknownField(log, field.name, queryOptions);
        throw new FilterError(`${reason} To search for text, quote it.`, text, field);
      }
    }
    // Counting waits for the log, whose own times say which day a time without a year is on.
    if (tokens.some(lacksYear)) await log.count({ filter: EVERYTHING }, queryOptions);
    const { firstMs, lastMs } = log.state.get();
    const typed = tokens.some((token) => token.kind === 'term' && namedField(token) && needsType(token));
    const known = typed ? await log.fields(queryOptions) : [];
    const clock = { zone, nowMs, firstMs, lastMs };
    const filter = parseTokens(text, tokens, (term) =>
      literal.has(term.start)
        ? { kind: 'text', text: text.slice(term.start, term.end) }
        : termFilter(text, term, clock, known),
    );
    return { filter, searchedAsText: literal.size > 0 || tokens.some(looksPasted), text: phrase };
  } catch (error) {
    if (!(error instanceof FilterError)) throw error;
    if (await isPlainlySearch(phrase, tokens, isField)) return pasted;
    if (tokens.length > 1 && /\w/.test(phrase) && (await occurs(pasted.filter))) return pasted;
    throw error;
  }
}

function isBuiltIn(name: string): boolean {
  return (BUILT_IN_FIELDS as readonly string[]).includes(name);
}

/** The field that a token names, if only the log can say whether it exists. */
function namedField(token: Token): FieldName | undefined {
  if ((token.kind !== 'term' && token.kind !== '(') || !token.field || isBuiltIn(token.field.name)) return undefined;
  return token.kind === 'term' && isIndexTerm(token) ? undefined : token.field;
}

function lacksYear(token: Token): boolean {
  if (token.kind !== 'term' || token.field?.name !== 'time') return false;
  const written = token.value.parts.join('');
  return !/\d{4}/.test(written) && parseAge(written) === null;
}

function mayYetAppear(log: Log, { partial }: QueryOptions): boolean {
  const { phase, records } = log.state.get();
  return records === 0 || (partial === true && phase === 'loading');
}

/** A word with a colon and nothing after it, as in `ERROR: disk full`. */
function isLabel(token: Token): token is Term & { field: FieldName } {
  return token.kind === 'term' && token.field?.operator === '=' && token.value.start === token.value.end;
}

function looksPasted(token: Token): boolean {
  if (token.kind !== 'term' || token.field || token.value.quoted || token.value.regex) return false;
  return /[:=<>()[\]{}"]/.test(token.value.parts.join(''));
}

/** Whether text that does not parse is prose or code, rather than a filter with a mistake in it. */
async function isPlainlySearch(
  phrase: string,
  tokens: Token[],
  isField: (name: string) => Promise<boolean>,
): Promise<boolean> {
  if (/^[("/]/.test(phrase) || tokens.some(({ kind }) => kind === 'or' || kind === 'and')) return false;
  const label = tokens.find(isLabel);
  for (const token of tokens) {
    const field = 'field' in token ? token.field : undefined;
    if (!field || (label && token.start > label.start)) continue;
    // `error: connection refused` is a sentence even when `error` is a field; `level: error` is a slip.
    const opensSentence = token === label && tokens.length > 2 && !isBuiltIn(field.name);
    if (token !== label || (!opensSentence && (await isField(field.name)))) return false;
  }
  return label !== undefined || tokens.some(looksPasted);
}
