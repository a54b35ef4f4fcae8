import type { Place } from './frames.ts';

export interface SourceFile {
  /** The real path. */
  path: string;
  /** The path from its root, with `/` between its parts. */
  name: string;
  /** The root's real path. */
  root: string;
}

/** Folders of other people's code, where a namesake of one of the user's files proves nothing. */
const LIBRARY_FOLDER = /^(?:node_modules|(?:site|dist)-packages|vendor|python\d[\d.]*|node:\w+|.+@v\d.*)$/;
const GO_LIBRARY = /^\/(?:usr\/(?:local|lib)\/go[\d.-]*|opt\/.*\/(?:libexec|x64|arm64))\/src\//;

export function partsOf(path: string): string[] {
  const unescaped = /^\w+:\/\//.test(path) ? path.replace(/(?:%[\da-f]{2})+/gi, decodeEscapes) : path;
  return unescaped.split(/[\\/]/).filter((part) => !['', '.', '..'].includes(part));
}

function decodeEscapes(escapes: string): string {
  return new URLSearchParams(`path=${escapes}`).get('path')!;
}

function sharedEnd(a: string[], b: string[]): number {
  let shared = 0;
  while (shared < Math.min(a.length, b.length) && a.at(-1 - shared) === b.at(-1 - shared)) shared++;
  return shared;
}

/** The files whose path shares the longest end with the place's. More than one means that the place is ambiguous. */
export function bestMatches({ path, whole }: Place, files: SourceFile[]): SourceFile[] {
  const parts = partsOf(path);
  const library = parts.findLastIndex((part) => LIBRARY_FOLDER.test(part));
  let longest = whole || GO_LIBRARY.test(path) ? parts.length : library < 0 ? 1 : parts.length - library;
  let best: SourceFile[] = [];
  for (const file of files) {
    const shared = sharedEnd(parts, partsOf(`${file.root}/${file.name}`));
    if (shared < longest) continue;
    if (shared > longest) [longest, best] = [shared, []];
    best.push(file);
  }
  const exact = best.filter(({ name }) => name === parts.join('/'));
  return exact.length > 0 ? exact : best;
}
