import type { Span } from '../../../log/filter/mistake.ts';
import { FUNCTIONS } from '../../../log/formula/functions.ts';
import { writeKey } from '../../../log/formula/tokens.ts';
import type { FieldInfo } from '../../../log/log.ts';

const OFFERED = 7;

/** `text` replaces the span. */
export interface Completion extends Span {
  text: string;
  label: string;
  note: string;
}

/** Fields, numeric ones first, and functions that fit the name at the caret. */
export function completionsAt(formula: string, caret: number, fields: FieldInfo[]): Completion[] {
  const before = formula.slice(0, caret).replace(/"(?:[^"\\]|\\.)*"|`[^`]*`/g, (closed) => '\0'.repeat(closed.length));
  if (before.includes('"')) return [];
  const [typed = ''] = /`.*$|[\p{L}\p{N}_@$.]*$/u.exec(before) ?? [];
  if (/^[\d.]/.test(typed) || (typed === '' && !/(?:^|\()$/.test(before))) return [];
  const [rest = ''] = /^[\p{L}\p{N}_@$.]*/u.exec(formula.slice(caret)) ?? [];
  const span = { start: caret - typed.length, end: caret + rest.length };
  const wanted = typed.replace('`', '').toLowerCase();
  if (fields.some(({ name }) => name === typed)) return [];

  const toOffer = ({ name, type, examples }: FieldInfo): Completion => ({
    ...span,
    text: writeKey(name),
    label: name,
    note: type === 'number' ? examples.slice(0, 3).join(', ') : type === 'string' ? 'text' : type,
  });
  const offers = [
    ...fields.filter(({ type }) => type === 'number').map(toOffer),
    ...[...FUNCTIONS].map(([name, [usage]]) => ({ ...span, text: `${name}(`, label: name, note: usage })),
    ...fields.filter(({ type }) => type !== 'number').map(toOffer),
  ];
  const place = ({ label }: Completion): number => label.toLowerCase().indexOf(wanted);
  return [...offers.filter((offer) => place(offer) === 0), ...offers.filter((offer) => place(offer) > 0)].slice(
    0,
    OFFERED,
  );
}
