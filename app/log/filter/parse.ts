import { allOf, EVERYTHING, type Filter } from './filter.ts';
import { FilterError, type Span } from './mistake.ts';
import type { FieldName, Term, Token } from './tokens.ts';

const MAX_DEPTH = 64;

/** Combines terms: NOT binds tightest, then AND (which a space also means), then OR. */
export function parseTokens(text: string, tokens: Token[], readTerm: (term: Term) => Filter): Filter {
  let next = 0;

  function fail(reason: string, span: Span): never {
    throw new FilterError(reason, text, span);
  }

  function alternatives(depth: number, field?: FieldName): Filter {
    const first = conjunction(depth, field);
    const filters = [first];
    while (tokens[next]?.kind === 'or') {
      next++;
      filters.push(conjunction(depth, field));
    }
    return filters.length === 1 ? first : { kind: 'or', filters };
  }

  function conjunction(depth: number, field?: FieldName): Filter {
    const filters = [operand(depth, field)];
    for (let token = tokens[next]; token && token.kind !== 'or' && token.kind !== ')'; token = tokens[next]) {
      if (token.kind === 'and') next++;
      filters.push(operand(depth, field));
    }
    return allOf({ kind: 'and', filters });
  }

  function operand(depth: number, field?: FieldName): Filter {
    const before = tokens[next - 1];
    const token = tokens[next++];
    if (token && depth > MAX_DEPTH) fail(`A filter can nest ${MAX_DEPTH} levels deep. Simplify it.`, token);
    if (token?.kind === 'term') return readTerm({ ...token, field: token.field ?? field });
    if (token?.kind === 'not') return { kind: 'not', filter: operand(depth + 1, field) };
    if (token?.kind === '(') {
      const named = token.field;
      const negated = named?.operator === '!=';
      const filter = alternatives(depth + 1, negated ? { ...named, operator: '=' } : (named ?? field));
      if (tokens[next++]?.kind !== ')') fail('This bracket is never closed. Add ")".', token);
      return negated ? { kind: 'not', filter } : filter;
    }
    const culprit = before ?? token ?? { start: 0, end: 0 };
    const written = text.slice(culprit.start, culprit.end);
    return fail(`"${written}" needs a term ${before ? 'after' : 'before'} it. To search for it, quote it.`, culprit);
  }

  if (tokens.length === 0) return EVERYTHING;
  const filter = alternatives(0);
  const extra = tokens[next];
  if (extra) fail('This bracket was never opened. Remove it, or quote the text to search for it.', extra);
  return filter;
}
