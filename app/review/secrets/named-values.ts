// Values that are secret because of the name in front of them: `password=…`, `"api_key": "…"`, `Cookie: …`.
import { COLOUR, searchEscaped } from './escapes.ts';
import { matchesOf, shift, spansOf, type Span } from './span.ts';

/** An `opaque` name, such as `signature`, hides only a value that looks like a token. */
type NameKind = 'secret' | 'authorization' | 'cookie' | 'opaque';

const KEY_USES =
  'api|access|secret|private|signing|encryption|master|license|licence|account|app|application|auth|client|subscription|shared|storage|hmac|ssh|tls|admin|service';
const PASSWORD_ABROAD = '(?:pass|kenn)wort|wachtwoord|contrase[ñn]a|(?<![a-z])senha|mot[_ -]?de[_ -]?passe';
const NAME_ENDINGS: Record<NameKind, string> = {
  secret: String.raw`pass(?:w(?:or)?d(?!:chauthtok)|phrase|code)s?(?:[_-]?(?:confirmation|confirm|hash|\d))?|(?<![a-z])pass|[_-]pw|(?:db|user|admin|smtp)pass|pwd|secrets?|token|credentials?|(?:${KEY_USES})[_. -]?key(?:[_-]?(?:base|data))?|api[_-]?keys|jsessionid|phpsessid|${PASSWORD_ABROAD}`,
  authorization: 'authorization',
  cookie: 'cookies?',
  opaque: '(?<![a-z])(?:auth|sig|creds)|(?<=[?&])key|signature|session[_-]?(?:id|key)',
};

/** Lower-case text, one of which is in every such name. */
export const NAME_HINTS =
  'pass,pwd,_pw,-pw,secret,token,cred,key,auth,cookie,sig,sess,identified by,kennw,wachtw,ntrase,senha'.split(',');

const ENDING = Object.entries(NAME_ENDINGS)
  .map(([kind, ending]) => `(?<${kind}>${ending})`)
  .join('|');
const COLOURS = `(?:${COLOUR}){0,4}`;
/** A dump of settings aligns its values to its longest name. */
export const PADDING = String.raw`[ \t]{0,256}`;
const SEPARATORS = [
  String.raw`${COLOURS}(?<assigned>(?<keyQuote>""|\\{0,7}["'])?\]?${PADDING}(?:=>|:=|=(?!=)|:(?!:)|%3D|%22%3A%22)${PADDING})${COLOURS}`,
  String.raw`(?: [a-z]{1,12}:)? ${PADDING}(?=[a-z]{0,40}\d)(?=[a-z\d]{20})`,
  String.raw`["'],\s?["']?value["']?:\s?`,
  String.raw`(?<=<[\w:.-]{1,60})(?<element>>)`,
  String.raw`(?<=(?<![\w-])--[\w-]{1,60})(?: ${PADDING}(?![-<\s])|["'], ?(?=["']))`,
];
const NAME_IN_TEXT = new RegExp(`(?:${ENDING})(?:${SEPARATORS.join('|')})|identified by (?=["'])`, 'gi');
const FIELD_NAME = new RegExp(String.raw`(?:${ENDING})(?:\.\d+|\[\d*\]|\))?$`, 'i');

/** In CSV a quote is doubled, and in a string that was cut off it is still escaped. */
const QUOTED = /(""(?=[^\s",;}\])])|\\{0,7}")([^\n]*?)(?:(?<!\\)\1|$)|'([^'\n]*)'?/my;
const LIST = /\[\s*(?=["'])[^\]]{0,65536}/y;
const LIST_ITEM = /(?<=["'])(?<![^[,\s]["'])[^"'\n]+(?=["'])/g;
const JSON_SCALAR = /-?\d[\d.eE+-]*(?=\s*[,}\]])|(?=[{[]|(?:null|true|false)\b)/y;
const BARE = new RegExp(String.raw`(?:(?!${COLOUR})[^\s"&;,]|[&;,](?![\w.-]{1,40}[=:]|\s)){1,65536}`, 'y');
const ELEMENT_TEXT = /[^<\n"]*(?=<\/)/y;
const PAIRS = /(?:[^\s"']|(?<==)"[^"\n]*"|(?<=[;,]) ){0,65536}/y;
const SCHEME = /^(?:Bearer|Basic|Token|Digest|Negotiate|NTLM|ApiKey|Bot|OAuth|SSWS|Splunk|AWS4-HMAC-SHA256) +/i;
const COOKIE_VALUE = /(?:^|[;,] ?)(?!(?:path|domain|expires|max-age|samesite|priority)=)[^\s=;,]{1,128}=([^\s;,]+)/gi;
const SAYS_NOTHING =
  /^(?:null|nil|none|undefined|true|false|yes|no|[\s*•#?.-]*|[<>{}[\]()]|\d\d?|x{3,}|\W?(?:redacted|filtered|hidden|masked|empty)\W?|\$\{[\w.]+\}|\$[A-Z_]+)$/i;
/** What follows `token: ` in a sentence, rather than in a dump of settings. */
const PROSE =
  /^(?:an?|the|is|not|too|must|can|cannot|could|unable|no|invalid|expired|missing|required|failed|failure|error|denied|incorrect|wrong|bad|unknown|unexpected|ok|success|token|password|secrets?|user|authentication|context|connection|permission|signature|timeout|open|read|get|post|dial|rpc)[.,:;]?$/i;
/** What follows `token = ` or `token: ` in source code: a keyword, a type, a variable's place or a call with no literal. */
const CODE = new RegExp(
  [
    String.raw`(?:await|async|new|yield|function|lambda|typeof) +[\w$(]`,
    String.raw`(?:[Ss]tring|str|bytes|number|int|bool(?:ean)?)(?:[;,)]| [=|]|\r?$)`,
    String.raw`(?:this\.|self\.|process\.env\.)[A-Za-z_]+(?:[;,)]| [?|]|\r?$)`,
    String.raw`os\.environ\[`,
    String.raw`[A-Za-z_]{1,40}(?:\.[A-Za-z_]{1,40}){0,4}\((?:"|(?:[a-z][A-Za-z_.]{0,40})?\)(?:[;,]|\r?$))`,
  ].join('|'),
  'my',
);
const OBJECT_DUMP = /^(?:\w*Token ?)?\{/;
const TOKEN_LIKE = /^(?![\da-f]{8}-[\da-f]{4}-)(?=.*\d)[\w+/=%.:~-]{16}[\w+/=%.:~-]*$/i;

function kindOfName(groups: Record<string, string | undefined> = {}): NameKind {
  return (['authorization', 'cookie', 'opaque'] as const).find((kind) => groups[kind]) ?? 'secret';
}

/** The secret parts of a value whose extent is known. */
function secretParts(kind: NameKind, name: string, value: string): Span[] {
  if (SAYS_NOTHING.test(value) || (/pwd$/i.test(name) && /^(?:\/|[A-Z]:\\)/.test(value))) return [];
  const start = SCHEME.exec(value)?.[0].length ?? 0;
  if (kind === 'opaque' && !TOKEN_LIKE.test(value.slice(start))) return [];
  if (kind === 'cookie' && /=[^=]/.test(value)) return spansOf(COOKIE_VALUE, value);
  return start < value.length ? [{ start, end: value.length }] : [];
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Leaves out closing punctuation, but not the bracket that ends a placeholder. */
function withoutClosers(value: string): string {
  let end = value.length;
  while (end > 0 && ")]},;&'".includes(value.charAt(end - 1))) end--;
  const closesItsOwn = value.charAt(end) === ']' && /\[\w+$/.test(value.slice(Math.max(0, end - 30), end));
  return value.slice(0, closesItsOwn ? end + 1 : end);
}

function bareValue(kind: NameKind, text: string, start: number): Span {
  const scheme = SCHEME.exec(text.slice(start, start + 24))?.[0] ?? '';
  const isList =
    kind === 'cookie' ? /^[^\s=]+=/.test(text.slice(start, start + 130)) : /Digest|OAuth|AWS4/.test(scheme);
  const value = matchAt(isList ? PAIRS : BARE, text, start + scheme.length)?.[0] ?? '';
  return { start, end: start + scheme.length + withoutClosers(value).length };
}

/** Where the value, or each value of a list, that follows a name lies. */
function valuesAfter(name: RegExpExecArray, text: string): Span[] {
  const start = name.index + name[0].length;
  const { keyQuote, element, assigned } = name.groups ?? {};
  if (element) return [{ start, end: start + (matchAt(ELEMENT_TEXT, text, start)?.[0].length ?? 0) }];
  const quoted = matchAt(QUOTED, text, start);
  if (quoted) {
    const inside = start + (quoted[1]?.length ?? 1);
    return [{ start: inside, end: inside + (quoted[2] ?? quoted[3] ?? '').length }];
  }
  const list = matchAt(LIST, text, start);
  if (list) return spansOf(LIST_ITEM, list[0]).map((item) => shift(item, start));
  const scalar = keyQuote ? matchAt(JSON_SCALAR, text, start) : null;
  if (scalar) return [{ start, end: start + scalar[0].length, quote: keyQuote }];
  const opensList = assigned === ':' && /^\[(?![A-Z_]+(?:_[\da-f]{10})?\])/.test(text.slice(start, start + 30));
  const bare = bareValue(kindOfName(name.groups), text, opensList ? start + 1 : start);
  const value = text.slice(bare.start, bare.end);
  const isProse = assigned?.endsWith(' ') && (PROSE.test(value) || matchAt(CODE, text, start) !== null);
  const isNextPair = assigned === '= ' && /^\w+=[^=]/.test(value);
  return isProse || isNextPair || OBJECT_DUMP.test(value) ? [] : [bare];
}

/**
 * Finds named secrets. `outline` is `text` with the inside of quoted strings blanked out, offset for offset: it gives
 * the syntax, and `text` the values.
 */
export function namedSecrets(outline: string, text: string): Span[] {
  let readUpTo = 0;
  return matchesOf(NAME_IN_TEXT, outline).flatMap((name) => {
    if (name.index < readUpTo) return [];
    const kind = kindOfName(name.groups);
    return valuesAfter(name, outline).flatMap(({ start, end, quote }) => {
      const partsOf = (value: string): Span[] => secretParts(kind, name.groups?.[kind] ?? '', value);
      const written = text.slice(start, end);
      const parts = text[start - 1] === '"' ? searchEscaped(written, partsOf) : partsOf(written);
      if (parts.length > 0 || end - start > 256) readUpTo = end;
      return parts.map((part) => ({ ...shift(part, start), quote }));
    });
  });
}

/** The secret parts of a field's value, going by the field's name. */
export function secretsOfField(name: string, value: string): Span[] {
  const match = FIELD_NAME.exec(name);
  if (!match) return [];
  const kind = kindOfName(match.groups);
  if (!/^\["[^]*"\]$/.test(value)) return secretParts(kind, name, value);
  return spansOf(/[[,] ?"((?:[^"\\]|\\.)*)/g, value).flatMap(({ start, end }) =>
    searchEscaped(value.slice(start, end), (item) => secretParts(kind, name, item)).map((part) => shift(part, start)),
  );
}
