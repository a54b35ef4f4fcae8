import hljs from 'highlight.js/lib/core';
import type { LanguageFn } from 'highlight.js';

/** Longer text, such as minified code, would hold up the window. */
const MAX_CHARS = 120_000;

export interface Token {
  text: string;
  /** Such as `keyword` or `title function_`. */
  scope?: string;
}

/** Each language's file endings, and how to fetch its grammar. */
const LANGUAGES: Record<string, [endings: string, load: () => Promise<{ default: LanguageFn }>]> = {
  bash: ['sh bash zsh', () => import('highlight.js/lib/languages/bash')],
  cpp: ['c cc cpp cxx h hpp', () => import('highlight.js/lib/languages/cpp')],
  csharp: ['cs', () => import('highlight.js/lib/languages/csharp')],
  css: ['css', () => import('highlight.js/lib/languages/css')],
  dockerfile: ['dockerfile', () => import('highlight.js/lib/languages/dockerfile')],
  go: ['go', () => import('highlight.js/lib/languages/go')],
  ini: ['ini toml properties cfg', () => import('highlight.js/lib/languages/ini')],
  java: ['java groovy gradle', () => import('highlight.js/lib/languages/java')],
  javascript: ['js jsx mjs cjs', () => import('highlight.js/lib/languages/javascript')],
  json: ['json jsonc', () => import('highlight.js/lib/languages/json')],
  kotlin: ['kt kts', () => import('highlight.js/lib/languages/kotlin')],
  markdown: ['md', () => import('highlight.js/lib/languages/markdown')],
  nginx: ['conf', () => import('highlight.js/lib/languages/nginx')],
  php: ['php', () => import('highlight.js/lib/languages/php')],
  python: ['py pyi', () => import('highlight.js/lib/languages/python')],
  ruby: ['rb', () => import('highlight.js/lib/languages/ruby')],
  rust: ['rs', () => import('highlight.js/lib/languages/rust')],
  scala: ['scala', () => import('highlight.js/lib/languages/scala')],
  sql: ['sql', () => import('highlight.js/lib/languages/sql')],
  typescript: ['ts tsx mts cts', () => import('highlight.js/lib/languages/typescript')],
  xml: ['xml html svg graphml vue', () => import('highlight.js/lib/languages/xml')],
  yaml: ['yml yaml', () => import('highlight.js/lib/languages/yaml')],
};

/** The file's language, ready for `highlight`. Undefined when it has none that is known. */
export async function loadLanguage(fileName: string): Promise<string | undefined> {
  const ending = fileName.toLowerCase().split(/[./]/).at(-1)!;
  const found = Object.entries(LANGUAGES).find(([, [endings]]) => endings.split(' ').includes(ending));
  if (!found) return undefined;
  const [name, [, load]] = found;
  if (!hljs.getLanguage(name)) hljs.registerLanguage(name, (await load()).default);
  return name;
}

/** Each line's tokens. The library's markup is read in a document that is never shown, and only text leaves it. */
export function highlight(lines: string[], language: string | undefined): Token[][] {
  const text = lines.join('\n');
  if (language === undefined || text.length > MAX_CHARS) return lines.map((line) => [{ text: line }]);
  const { value } = hljs.highlight(text, { language, ignoreIllegals: true });
  const page = new DOMParser().parseFromString(`<body><div>${value}</div>`, 'text/html');
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
  const tokens: Token[][] = [[]];
  while (walker.nextNode()) {
    const { textContent, parentElement } = walker.currentNode;
    const scope = parentElement?.className.replace('hljs-', '') || undefined;
    textContent!.split('\n').forEach((piece, at) => {
      if (at > 0) tokens.push([]);
      if (piece !== '') tokens.at(-1)!.push({ text: piece, scope });
    });
  }
  return tokens;
}
