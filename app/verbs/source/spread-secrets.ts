// Ways in which code and configuration spread a secret over lines. No log has them, so the masker does not know them.

export const MASKED = '[masked]';

const KEY_START = /-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY/;
const KEY_END = /-----END [A-Z0-9 ]{0,24}PRIVATE KEY/;
const KEY_BODY = /[A-Za-z0-9+/=]{16,}|[A-Za-z0-9+/]+=+(?=\\|["'`]|$)/g;
/** A name and its sign, after any type annotation; or an opening tag. */
const ASSIGNMENT = /(?<![\w.-])([\w.-]{1,80})["']?\]?\s*(?::\s*\w{1,40}\s*=|:=|=>|[:=])\s*|<([\w.-]{1,80})>\s*/g;
const LONG_QUOTE = /^[a-z]{0,2}("""|'''|`)|^<<[-~]?["']?(\w+)["']?/;
const YAML_BLOCK = /^(?:[|>][+\d-]*\s*(?:#.*)?)$/;
const AWAITS_STRINGS = /^[([\\]?$|^\(?[a-z]?["'].*["']\s*[+.\\]?$/;
const STRING_LINE = /^(\s*[+.]?\s*[a-z]?["']).*(["'][^"']*)$/;
const PLAIN_LINE = /^\s+[^\s#-]\S*(?<!:)$/;

const indentOf = (line: string): number => line.search(/\S|$/);
const blanked = (text: string): string => text.replace(/\S.*/, MASKED);

/** The lines with such secrets taken out. Each line keeps its place. */
export function withoutSpreadSecrets(lines: string[], isSecretName: (name: string) => boolean): string[] {
  const result = [...lines];
  let keyStart = -1;
  lines.forEach((line, at) => {
    if (keyStart >= 0 && KEY_END.test(line)) {
      for (let body = keyStart; body <= at; body++) result[body] = result[body]!.replace(KEY_BODY, MASKED);
      keyStart = -1;
    } else if (KEY_START.test(line) && !KEY_END.test(line)) keyStart = at;

    const named = [...line.matchAll(ASSIGNMENT)].find(([, name, tag]) => isSecretName(name ?? tag!));
    if (named) maskValue(result, lines, at, named.index + named[0].length, named[2]);
  });
  return result;
}

/** Masks, in `result`, what follows on later lines of a value that starts at this line and column. */
function maskValue(result: string[], lines: string[], at: number, column: number, tag: string | undefined): void {
  const line = lines[at]!;
  const rest = line.slice(column).trimEnd();
  const [opener = '', quote, terminator] = LONG_QUOTE.exec(rest) ?? [];
  const closer = tag === undefined ? (quote ?? terminator) : `</${tag}`;
  function maskWhile(goesOn: (next: string) => boolean, mask = blanked): number {
    let next = at + 1;
    for (; next < lines.length && goesOn(lines[next]!); next++) result[next] = mask(lines[next]!);
    return next;
  }

  if (closer !== undefined) {
    if (rest.includes(closer, opener.length) || lines.findLastIndex((next) => next.includes(closer)) <= at) return;
    result[at] = line.slice(0, column) + opener + blanked(rest.slice(opener.length));
    const last = maskWhile((next) => !next.includes(closer));
    const end = lines[last]!.indexOf(closer);
    result[last] = blanked(lines[last]!.slice(0, end)) + lines[last]!.slice(end);
  } else if (YAML_BLOCK.test(rest)) {
    maskWhile((next) => next.trim() === '' || indentOf(next) > indentOf(line));
  } else if (AWAITS_STRINGS.test(rest) && STRING_LINE.test(lines[at + 1] ?? '')) {
    // A quoted name with a colon after it is the next entry of an object.
    const isPiece = (next: string): boolean => STRING_LINE.test(next) && !/^\s*["'][\w.-]+["']\s*:/.test(next);
    maskWhile(isPiece, (next) => next.replace(STRING_LINE, `$1${MASKED}$2`));
  } else if (rest === '') {
    maskWhile((next) => indentOf(next) > indentOf(line) && PLAIN_LINE.test(next));
  } else if (rest.endsWith('\\')) {
    const last = maskWhile((next) => next.endsWith('\\'));
    if (last < lines.length) result[last] = blanked(lines[last]!);
  }
}
