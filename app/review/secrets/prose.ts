// Secrets that a sentence gives away: "the password is hunter2", "login with password hunter2".
import { matchesOf, type Span } from './span.ts';

const NOUN = String.raw`pass(?:word|wd|phrase|code)|\bpwd|(?<opaque>secret|token|api[ _-]?key)`;
const OWNER = String.raw` (?:for|of)(?: [\w.@'-]{1,40}){1,3}?`;
const CHANGED = '(?:(?:re)?set|chang(?:ed?|ing)|updated?)';
/** Says that the value comes next. */
const VERB = String.raw` (?:(?:is|was|has been) )?${CHANGED} to| to(?<=${CHANGED} .{1,80})| (?:is|was)(?: now| still)?`;
const VALUE = String.raw`(?<quote>["'\x60])(?<quoted>[^\n]{1,256}?)\k<quote>(?![\w"])|(?<bare>[^\s"]{1,256})`;
const SENTENCE = new RegExp(`(?:${NOUN})(?:(?:${OWNER})?(?<verb>${VERB}):?)? (?=${VALUE})`, 'gi');

const BEFORE_NOUN = /\b(?:with|using|and|tried|entered|new|temporary|initial|default|generated) $/i;
const CLAUSE_END = /^(?:\s*$|[.,;:?)\]}'`"\r\n]| (?:for|from|on|at|and|but|via|\w+ed)\b| [(-]| \w+=)/;
const CLOSERS = /[.,;:?)\]}'`]{1,8}$/;

const SAYS_NOTHING = /^(?:[*•#.-]*|x{3,}|\$\{.*|\$[A-Z_]+|%[sd]|<.*>?|\W?redacted\W?)$/i;
const SOMETHING_ELSE = new RegExp(
  `^(?:${Object.values({
    'an option, a pair or a call': String.raw`--?[a-z-]+$|[a-z_.-]+[=(]|[[({]`,
    'a path or an address': String.raw`[~.]{0,2}/|\w+://|[\w.+-]+@[\w-]+(?:\.[a-z]{2,})+$`,
    'an amount or a date': String.raw`\d{1,3}$|[\d.]+(?:[nm]?s|[mhd]|[km]?b|st|nd|rd|th)$|\d+[-:/.,]\d`,
    'an algorithm or a version': String.raw`(?:scram-)?(?:sha|md|argon|pbkdf|base|utf|oauth|aes|rsa|v)-?\d+(?:id)?$`,
  }).join('|')})`,
  'i',
);
/** What a sentence says about a password. Of words joined by hyphens, the last decides. */
const ORDINARY_WORD = new RegExp(
  String.raw`(?:^|[-_./])(?:[a-z]+(?:ed|ing|ly|[ai]ble|[st]ions?|ments?|ive|ous|less|ful|[ae]n(?:t|ce)|ors?|ity|n't)|${[
    'from|will|must|cannot|does|about|already|also|still|only|that|this|again|here|null|none|true|false|empty|blank',
    '(?:in)?(?:valid|correct|secure)|(?:un|re)?set|(?:un)?known|wrong|right|good|fine|okay|weak|strong|short|long|same|stale|safe',
    'given|hidden|shown|lost|stolen|forgotten|gone|ready|optional|mandatory|necessary|temporary|default|(?:plain|clear)(?:text)?',
    'unique|common|complex|simple|equal|identical|expir[ey]s?|date|failure|success|(?:mis)?match|length|entry|retry|timeout',
    'auth|log[io]n|hash|file|field|policy|prompt|change|update|check|rules?|manager|grant|method|mode|flow|form|link|email|token',
  ].join('|')})$`,
  'i',
);

function isSecret(value: string, sentence: RegExpExecArray, after: string): boolean {
  const { opaque, verb, quoted } = sentence.groups ?? {};
  if (SAYS_NOTHING.test(value)) return false;
  if (quoted !== undefined && !opaque) return true;
  if (value.length < 4 || SOMETHING_ELSE.test(value)) return false;
  const isNoWord = /[a-z]/i.test(value) && /\d|[!#$%&*+@^]./.test(value);
  // A parser has tokens too, and a secret in a vault has a name.
  if (opaque) return verb !== undefined && isNoWord && value.length >= 8;
  if (isNoWord) return true;
  const before = sentence.input.slice(Math.max(0, sentence.index - 12), sentence.index);
  return (verb !== undefined || BEFORE_NOUN.test(before)) && CLAUSE_END.test(after) && !ORDINARY_WORD.test(value);
}

/** `outline` is `text` with the inside of quoted strings blanked out, offset for offset. */
export function secretsInProse(outline: string, text: string): Span[] {
  return matchesOf(SENTENCE, outline).flatMap((sentence) => {
    const { quote = '', quoted, bare = '' } = sentence.groups ?? {};
    const start = sentence.index + sentence[0].length + quote.length;
    const end = start + (quoted ?? bare.replace(CLOSERS, '')).length;
    return isSecret(text.slice(start, end), sentence, outline.slice(end, end + 40)) ? { start, end } : [];
  });
}
