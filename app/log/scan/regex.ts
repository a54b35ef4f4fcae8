export interface Expression {
  source: string;
  flags: string;
}

export function statelessRegex({ source, flags }: Expression): RegExp {
  return new RegExp(source, flags.replace(/[gy]/g, ''));
}

/** A class, an escape with all that may belong to it, a count, or one character. */
const TOKEN = /\[(?:[^\]\\]|\\[^])*\]|\\(?:[pPu]\{[^}]*\}|k<[^>]*>|[xuc\d]\w*|[^])|\{[\d,]*\}|[^]/g;
const LITERAL = /^(?:\\[^\w\s]|[^\\^$.|?*+()[\]{}])$/;

/** ASCII texts of which every match holds at least one; undefined when none can be told. */
export function requiredTexts({ source, flags }: Expression): string[] | undefined {
  if (flags.includes('v')) return undefined;
  const longest = [''];
  let run = '';
  let depth = 0;
  for (const token of [...(source.match(TOKEN) ?? []), '$']) {
    if (depth === 0 && LITERAL.test(token) && /^[ -~]+$/.test(token)) {
      run += token.at(-1);
      continue;
    }
    if (/^[?*{]/.test(token)) run = run.slice(0, -1);
    if (run.length > longest[0]!.length) longest[0] = run;
    run = '';
    if (token === '(') depth++;
    if (token === ')') depth--;
    if (token === '|' && depth === 0) longest.unshift('');
  }
  return longest.includes('') ? undefined : longest;
}
