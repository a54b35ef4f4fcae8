// The cluster matches unmasked text, so a count alone could tell a caller whether a guess at a secret is right.
import { PLACEHOLDER } from '../../../protocol/placeholder.ts';
import type { Masker } from '../platform.ts';
import { type Dsl, exists } from './dsl.ts';
import type { Field } from './mapping.ts';
import type { Run } from './run.ts';

/** Only a name makes this a secret. A name such as `key` hides only hexadecimal, so the records decide on that. */
const PLAIN_NUMBER = '1234567890123';
const CHECKED_RECORDS = 50;
const SURVEYED_RECORDS = 200;

export function refuseUnderMask(what: string, instead: string): never {
  throw new Error(
    `Secrets are masked, and a cluster matches unmasked text, so ${what} is refused: it could spell one out. ${instead}`,
  );
}

const wordsOf = (text: string): string => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `;

const isChanged = (masker: Masker, source: object = {}): boolean =>
  masker.mask(JSON.stringify(source)) !== JSON.stringify(source);

/** False when the records that a search for these words finds hold them only in what is masked. */
export function showsWords(run: Run, masker: Masker, words: string, query: Dsl): Promise<boolean> {
  if (PLACEHOLDER.test(words)) refuseUnderMask('a search for a masked value', 'Filter on another field of its record.');
  return run.remember('fact', ['shown', run.maskKey, query], async () => {
    const { hits } = await run.search({ query, size: CHECKED_RECORDS });
    return hits.hits.some(({ _source }) => {
      const shown = masker.mask(JSON.stringify(_source ?? {})).replace(/\\[nrt]/g, ' ');
      return wordsOf(shown).includes(wordsOf(words)) || !isChanged(masker, _source);
    });
  });
}

/** Throws for a field that is masked, by its name or in some records, since its figures would give values away. */
export async function requireUnmasked(run: Run, field: Field, what: string): Promise<void> {
  const { masker } = run;
  if (!masker) return;
  const { name } = field;
  const isMasked = await run.remember('fact', ['masked', run.maskKey, name], async () => {
    if (masker.maskField(name, PLAIN_NUMBER) !== PLAIN_NUMBER) return true;
    const { hits } = await run.search({ query: exists(name), size: SURVEYED_RECORDS, _source: [name] });
    return hits.hits.some(({ _source }) => isChanged(masker, _source));
  });
  if (isMasked) refuseUnderMask(`${what} "${name}"`, 'Use another field.');
}
