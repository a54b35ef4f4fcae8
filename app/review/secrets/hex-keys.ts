// Hexadecimal by itself cannot be told from a trace id or a hash, so it is secret only where it is called a key.
import { PADDING } from './named-values.ts';
import { spansOf, type Span } from './span.ts';

/** Keys that find something, or that anyone may see. */
const PUBLIC_USES =
  'cache|idempotency|dedup|dedupe|partition|shard|routing|primary|foreign|unique|sort|row|hash|range|lookup|index|lock|object|blob|s3|file|message|record|group|issue|trace|public|pub|host';
const KEY = `key(?<!(?:${PUBLIC_USES})[_. -]?key)`;
const HEXADECIMAL = String.raw`[\da-f]{32,128}`;

const IN_TEXT = new RegExp(
  String.raw`${KEY}(?:["']?${PADDING}[:=]${PADDING}["']?| ${PADDING})(${HEXADECIMAL})(?![\w/-]|\.[\w"])`,
  'gi',
);
const FIELD_NAME = new RegExp(`${KEY}$`, 'i');
const WHOLE_VALUE = new RegExp(`^${HEXADECIMAL}$`, 'gi');

export const hexKeys = (text: string): Span[] => spansOf(IN_TEXT, text);

export const hexKeyOfField = (name: string, value: string): Span[] =>
  FIELD_NAME.test(name) ? spansOf(WHOLE_VALUE, value) : [];
