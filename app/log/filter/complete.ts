import type { Span } from './mistake.ts';
import { tokenize } from './tokens.ts';

/** What could be typed at the caret. A chosen name or value, from `writeField` or `writeValue`, replaces the span. */
export type Completion = Span & { prefix: string } & ({ kind: 'field' } | { kind: 'value'; field: string });

/** Null inside a regular expression or a quoted search, where nothing can be suggested. */
export function completionAt(text: string, caret: number): Completion | null {
  const brackets: (string | undefined)[] = [];
  let span: Span = { start: caret, end: caret };
  let field: string | undefined;

  for (const token of tokenize(text)) {
    if (token.start > caret) break;
    if (token.kind === '(' && token.end <= caret) brackets.push(token.field?.name ?? brackets.at(-1));
    if (token.kind === ')' && token.end <= caret) brackets.pop();
    if (token.kind !== 'term' || token.end < caret) continue;
    if (token.field && caret <= token.field.end) return { kind: 'field', ...typedIn(text, token.field, caret) };
    field = token.field?.name;
    if (token.value.regex || (token.value.quoted && (field ?? brackets.at(-1)) === undefined)) return null;
    span = token.value;
    break;
  }
  field ??= brackets.at(-1);
  const typed = typedIn(text, span, caret);
  return field === undefined ? { kind: 'field', ...typed } : { kind: 'value', field, ...typed };
}

function typedIn(text: string, { start, end }: Span, caret: number): Span & { prefix: string } {
  return { start, end, prefix: text.slice(start, caret).replace(/^"|"$/g, '') };
}
