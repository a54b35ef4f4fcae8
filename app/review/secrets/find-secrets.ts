import { quotedStrings, searchEscaped } from './escapes.ts';
import { HEX_KEY_HINTS, hexKeys, hexKeyOfField } from './hex-keys.ts';
import { NAME_HINTS, namedSecrets, secretsOfField } from './named-values.ts';
import { PERSONAL_HINT, personalData } from './personal-data.ts';
import { secretsInProse } from './prose.ts';
import { MIN_RANDOM_LENGTH, namesAnIdentifier, randomStrings } from './random-strings.ts';
import { privateKeyLines, SHAPE_HINTS, shapedSecrets } from './shapes.ts';
import { joinOverlaps, shift, type Span } from './span.ts';

const LITERAL_HINT = [...NAME_HINTS, ...HEX_KEY_HINTS, ...SHAPE_HINTS, '\\u00', '\\/']
  .filter((hint, _, all) => !all.some((other) => other !== hint && hint.includes(other)))
  .map((literal) => literal.replace(/[.\\]/g, '\\$&'))
  .join('|');
const HINT = new RegExp(LITERAL_HINT, 'i');
const HINT_WITH_PERSONAL_DATA = new RegExp(`${LITERAL_HINT}|${PERSONAL_HINT}`, 'i');
const LONG_RUN = new RegExp(String.raw`(?<![\w+/-])[\w+/-]{${MIN_RANDOM_LENGTH}}[\w+/-]*`, 'g');

const PLAIN_WORD = /^"[\w.-]*"$/;
const NAME_BEFORE_STRING = /([\w-]+)"?\s?[:=]\s?$/;
const MAX_DEPTH = 6;

export interface Search {
  personalData: boolean;
  /** The name of the field that the text is the value of. */
  name?: string;
}

/** A quick test that never says no to text in which `findSecrets` would find something. */
function mayHoldSecret(text: string, search: Search): boolean {
  if ((search.personalData ? HINT_WITH_PERSONAL_DATA : HINT).test(text)) return true;
  return text.match(LONG_RUN)?.some((run) => /[A-Z]/.test(run) && /[a-z]/.test(run)) ?? false;
}

/** Each quoted string is searched by itself, so no span crosses a quote or splits an escape. */
function searchText(text: string, search: Search, depth: number): Span[] {
  if (!mayHoldSecret(text, search)) return [];
  const inStrings: Span[][] = [];
  let outline = '';
  for (const { 0: quoted, index } of depth < MAX_DEPTH ? quotedStrings(text) : []) {
    if (PLAIN_WORD.test(quoted)) continue;
    outline += `${text.slice(outline.length, index)}"${'\0'.repeat(quoted.length - 2)}"`;
    const name = NAME_BEFORE_STRING.exec(text.slice(Math.max(0, index - 20), index))?.[1];
    const spans = searchEscaped(quoted.slice(1, -1), (inside) => searchText(inside, { ...search, name }, depth + 1));
    inStrings.push(spans.map((span) => shift(span, index + 1)));
  }
  outline += text.slice(outline.length);
  const isIdentifier = search.name !== undefined && namesAnIdentifier(search.name) && !/\s/.test(text);
  return joinOverlaps([
    ...namedSecrets(outline, text),
    ...secretsInProse(outline, text),
    ...hexKeys(outline),
    ...shapedSecrets(outline),
    ...(isIdentifier ? [] : randomStrings(outline)),
    ...(search.personalData ? personalData(outline) : []),
    ...inStrings.flat(),
    ...privateKeyLines(text),
  ]);
}

/** The spans to mask, in order and apart from one another. */
export function findSecrets(text: string, search: Search): Span[] {
  const spans = searchText(text, search, 0);
  const named =
    search.name === undefined ? [] : [...secretsOfField(search.name, text), ...hexKeyOfField(search.name, text)];
  return named.length === 0 ? spans : joinOverlaps([...named, ...spans]);
}
