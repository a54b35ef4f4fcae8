import { HEX_KEY_HINTS } from './hex-keys.ts';
import { NAME_HINTS } from './named-values.ts';
import { MIN_RANDOM_LENGTH } from './random-strings.ts';
import { VENDOR_PREFIXES, VENDOR_SOURCE } from './shapes.ts';

/**
 * Lets a scanner pass over nearly all of a log. Masking changes a record only if it has a run of at least `runLength`
 * of `A-Za-z0-9_+/-` with letters of both cases, or one of `words` at a place that `matters`.
 */
export interface Hints {
  /** In lower case, to be found in any case. */
  words: string[];
  runLength: number;
  /** Takes 96 bytes from where a word may start, or fewer at the record's end, with `?` for any that is not ASCII. */
  matters(this: void, ahead: string): boolean;
}

const startingWith = (start: string, next: string): string[] => Array.from(next, (character) => start + character);
const DIGITS = '0123456789';
const NAME = NAME_HINTS.join('|');

// Each row is words, and what must be found from the start of one. Where in doubt, a place matters.
const SECRETS: [words: string[], ahead: string][] = [
  // A name matters unless prose follows it, as in "signed in" or "key item:7".
  [
    NAME_HINTS,
    String.raw`password|identified by|(?:${NAME})[\w-]*(?:(?![\w-]| +(?:[^\s\\=:%?]|$))| +(?:[a-z]{1,12}: +)?(?:[a-z\d]{20}|[a-z\d: ]{0,33}$))`,
  ],
  // A sentence matters if it tells a value, or if plain words lead to hexadecimal.
  [
    NAME_HINTS,
    String.raw`pass(?:wd|phrase|code)|pwd |(?:secret|token|key) (?:for|of|is|was|has|(?:re)?set|chang|updat|to)`,
  ],
  [HEX_KEY_HINTS, String.raw`(?:${HEX_KEY_HINTS.join('|')})[\w.@ -]*:? [\\("'\x60]*[\da-f]{12}`],
  [startingWith('--', `abcdefghijklmnopqrstuvwxyz_${DIGITS}`), String.raw`--[\w-]*(?:${NAME}|$)`],
  [VENDOR_PREFIXES.map((prefix) => prefix.toLowerCase()), VENDOR_SOURCE],
  [['eyj'], String.raw`eyj[\w-]{8}`],
  [['://'], String.raw`://[^\s/"]*(?:@|$)`],
  ...[
    'private key',
    '@tcp(',
    '@unix(',
    'oracle:',
    'bearer',
    'basic ',
    'hooks',
    'curl',
    'mysql',
    'mariadb',
    'sshpass',
    ' -p',
    'redis-cli',
  ].map((word): [string[], string] => [[word], word.replace('(', '\\(')]),
  // An escape can hide any of the others.
  [['\\u00', '\\/'], String.raw`\\u00[0-7]|\\/`],
];

const PERSONAL_DATA: typeof SECRETS = [
  [['@', '%40'], String.raw`(?:@|%40)[a-z\d-]+(?:\.|$)`],
  [startingWith('.', DIGITS), String.raw`\.\d{1,3}\.\d{1,3}\.\d`],
  [['::', ...startingWith(':', `${DIGITS}abcdef`)], String.raw`::|:(?:[\da-f]{1,4}:){6}`],
  [['/home/', 'users'], String.raw`/home/|users[/\\]`],
];

export function hintsFor(personalData: boolean): Hints {
  const rows = personalData ? [...SECRETS, ...PERSONAL_DATA] : SECRETS;
  // Each place is tried only against the rows that have a word with its first two characters.
  const patterns = Array<RegExp | undefined>(2 ** 14);
  function patternFor(start: string): RegExp {
    const fitting = rows.filter(([words]) => words.some((word) => start.toLowerCase().startsWith(word.slice(0, 2))));
    return new RegExp(`^(?:${fitting.map(([, ahead]) => ahead).join('|') || '(?!)'})`, 'i');
  }
  return {
    words: [...new Set(rows.flatMap(([words]) => words))],
    runLength: MIN_RANDOM_LENGTH,
    matters: (ahead) =>
      (patterns[(ahead.charCodeAt(0) << 7) | ahead.charCodeAt(1)] ??= patternFor(ahead.slice(0, 2))).test(ahead),
  };
}
