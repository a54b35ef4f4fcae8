import type { Scope } from '../scope.ts';

/** A regular expression or a wildcard describes secrets without being one, and a placeholder would change its sense. */
const PATTERN = /((?<![^\s(:-])\/(?:\\.|[^\\/])+\/|(?<!\S)\S*\*\S*)/;

/** The same scope, with a placeholder for each secret that it searches for. */
export function maskedScope(scope: Scope, mask: (text: string) => string): Scope {
  const where = scope.where.split(PATTERN).map((part, at) => (at % 2 === 0 ? mask(part) : part));
  return { ...scope, where: where.join(''), text: mask(scope.text) };
}
