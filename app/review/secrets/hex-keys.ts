// Hexadecimal by itself cannot be told from a trace id or a hash, so it is secret only where it is called a key or used as one.
import { PADDING } from './named-values.ts';
import { spansOf, type Span } from './span.ts';

/** Keys that find something, or that anyone may see. */
const PUBLIC_USES =
  'cache|idempotency|dedup|dedupe|partition|shard|routing|primary|foreign|unique|sort|row|hash|range|lookup|index|lock|object|blob|s3|file|message|record|group|issue|trace|public|pub|host';
const KEY = `key(?<!(?:${PUBLIC_USES})[_. -]?key)`;
const HEXADECIMAL = String.raw`[\da-f]{32,128}`;
const VALUE = String.raw`(${HEXADECIMAL})(?![\w/-]|\.[\w"])`;

const NOUN = `(?:${KEY}|secret|token|credentials?|password)`;
const USE =
  '(?:(?<![a-z])sign(?:ed|ing|(?:ed|ing)? in)|auth(?:enticat|ori[sz])(?:ed?|ing|ion|ation)?|crypt(?:ed|ing)?|hmac|log(?:ged|ging) in|log ?in(?= with| using))';
/** With one of these on the way, as in "the key's fingerprint is", what follows identifies something. */
const IDENTIFIES = String.raw`(?:\w{0,12}id|hash|digest|checksum|fingerprint|thumbprint|sha\d*|md5|etag|trace|span|commit|serial|cert\w{0,8})\b`;
const WORDS = String.raw`(?: (?!${IDENTIFIES})[\w.@-]{1,16}){0,3}?`;

/** Leads up to a key, in under 80 characters: "the key for acme is", "rotated the secret to", "signed with". */
const SENTENCE = String.raw`(?:${NOUN}${WORDS} (?:is|was|to|from)|${USE}${WORDS} (?:with|using)|${NOUN}):? [("'\x60]?`;

const IN_TEXT = new RegExp(
  String.raw`(?:${KEY}(?:["']?${PADDING}[:=]${PADDING}["']?| ${PADDING})|${SENTENCE})${VALUE}`,
  'gi',
);
const FIELD_NAME = new RegExp(`${KEY}$`, 'i');
const WHOLE_VALUE = new RegExp(`^${HEXADECIMAL}$`, 'gi');

/** Lower-case text, one of which is near the start of every such sentence. `log` would be met in most records. */
export const HEX_KEY_HINTS = 'key,secret,token,cred,pass,sign,auth,crypt,hmac,ged in,ging in,in with,in using'.split(
  ',',
);

export const hexKeys = (text: string): Span[] => spansOf(IN_TEXT, text);

export const hexKeyOfField = (name: string, value: string): Span[] =>
  FIELD_NAME.test(name) ? spansOf(WHOLE_VALUE, value) : [];
