import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { PLACEHOLDER } from '../../protocol/placeholder.ts';
import { unescapeFully } from './secrets/escapes.ts';
import { findSecrets } from './secrets/find-secrets.ts';
import { hintsFor, type Hints } from './secrets/hints.ts';
import { kindOf } from './secrets/shapes.ts';
import type { Span } from './secrets/span.ts';

export interface Masker {
  /** Replaces each secret with a placeholder such as `[TOKEN_3fa91c07d2]`. A line of JSON stays valid. */
  mask(this: void, text: string): string;
  /** The same for a field's value, which may be secret by its name alone. Dotted names go by their last part. */
  maskField(this: void, name: string, value: string): string;
  /** Whether the name makes some values secret that would not be by themselves. */
  isSecretName(this: void, name: string): boolean;
  hints: Hints;
}

const HASH_DIGITS = 10;
/** Few, since a remembered secret can keep the whole text that it was cut from in memory. */
const MAX_REMEMBERED = 256;
const MAX_PASSES = 4;
/** Only a name can give this away as a secret. */
const INNOCENT_VALUE = '0a1b2c3d4e5f6a7b8c9d0e1f2a3b4c5d';
const ALREADY_MASKED = new RegExp(`^${PLACEHOLDER.source}$`);

/** Under one key, a secret gets the same placeholder wherever it is met and however it is escaped. */
export function createMasker({ key, personalData }: { key: string; personalData: boolean }): Masker {
  const keyed = hmac.create(sha256, utf8ToBytes(key));
  const hashes = new Map<string, string>();

  function hashOf(secret: string): string {
    let hash = hashes.get(secret);
    if (hash === undefined) {
      if (hashes.size >= MAX_REMEMBERED) hashes.clear();
      hash = bytesToHex(keyed.clone().update(utf8ToBytes(secret)).digest()).slice(0, HASH_DIGITS);
      hashes.set(secret, hash);
    }
    return hash;
  }

  function placeholderFor(written: string, { kind, quote = '' }: Span): string {
    if (ALREADY_MASKED.test(written)) return written;
    const secret = unescapeFully(written).trim();
    return `${quote}[${kind ?? kindOf(secret)}_${hashOf(secret)}]${quote}`;
  }

  function replaceOnce(text: string, name?: string): string {
    let masked = '';
    let copied = 0;
    for (const span of findSecrets(text, { personalData, name })) {
      masked += text.slice(copied, span.start) + placeholderFor(text.slice(span.start, span.end), span);
      copied = span.end;
    }
    return masked + text.slice(copied);
  }

  /** A placeholder can change how the text next to it reads, so masking goes on until it finds nothing new. */
  function replace(text: string, name?: string): string {
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const masked = replaceOnce(text, name);
      if (masked === text) break;
      text = masked;
    }
    return text;
  }

  return {
    mask: (text) => replace(text),
    maskField: (name, value) => replace(value, name),
    isSecretName: (name) => replace(INNOCENT_VALUE, name) !== INNOCENT_VALUE,
    hints: hintsFor(personalData),
  };
}

/** How many placeholders of each kind masked text holds. */
export function countPlaceholders(masked: string): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const [placeholder] of masked.matchAll(new RegExp(PLACEHOLDER, 'g'))) {
    const kind = placeholder.slice(1, placeholder.lastIndexOf('_'));
    counts[kind] = (counts[kind] ?? 0) + 1;
  }
  return counts;
}
