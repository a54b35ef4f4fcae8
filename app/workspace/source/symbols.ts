import type { Place } from './frames.ts';

const EXTENSIONS = ['java', 'kt', 'scala', 'groovy', 'py', 'ts', 'js', 'go', 'cs'];
const DECLARES_TYPE = String.raw`\b(?:class|interface|enum|record|object|trait|struct|type)\s+`;
const DECLARES_FUNCTION = String.raw`\b(?:def|fun|fn|func|function\*?|const|let)\s+(?:\([^)]*\)\s*)?`;
const NOT_A_DECLARATION = /^\s*(?:\/\/|\/?\*|#\s|return\b|throw\b|await\b|else\b|new\b|yield\b)/;

/**
 * The files that a qualified name such as `org.x.Lift$Cab` or `shop.db.Pool` could be in, most likely first, each
 * with the names that are then left to find inside it.
 */
export function placesOf(fqn: string): { places: Place[]; members: string[] }[] {
  const parts = fqn.split(/[.$#]/).filter(Boolean);
  const firstType = parts.findIndex((part) => /^\p{Lu}/u.test(part));
  const longest = firstType < 0 ? parts.length : firstType + 1;
  return [longest, longest - 1].flatMap((length) => {
    if (length < 1) return [];
    const stem = parts.slice(0, length).join('/');
    const paths = [...EXTENSIONS.map((extension) => `${stem}.${extension}`), `${stem}/__init__.py`];
    const members = parts.slice(firstType < 0 ? length : firstType).filter((part) => !/^\d/.test(part));
    return { places: paths.map((path) => ({ path, whole: true })), members };
  });
}

/** The first line, counted from 1 and no earlier than `from`, that declares a type or a function of this name. */
export function declarationLine(lines: string[], name: string, from = 1): number | undefined {
  const word = name.replace(/[^\p{L}\p{N}_]/gu, '\\$&');
  const byKeyword = new RegExp(`(?:${DECLARES_TYPE}|${DECLARES_FUNCTION})${word}(?![\\w$])`);
  const afterType = new RegExp(String.raw`^[^=(]*[\w\]>](?<!->)\s+${word}\s*\(`);
  const bare = new RegExp(String.raw`^\s*${word}\s*(?:\([^;]*\)[^;()]*\{\s*$|=\s*(?:async\s*)?\()`);
  const at = lines.findIndex((line, index) => {
    if (index < from - 1 || !line.includes(name) || NOT_A_DECLARATION.test(line)) return false;
    return [byKeyword, afterType, bare].some((pattern) => pattern.test(line.slice(0, 500)));
  });
  return at < 0 ? undefined : at + 1;
}
