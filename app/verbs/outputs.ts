// Shapes that several verbs' results share.
import type { Scope } from '../workspace/scope.ts';

/** A scope's parts that are in force, in the form that `filter` parameters take. */
export function describeScope({ where, text, dimensions, from, to }: Scope): Record<string, unknown> {
  return {
    where: where || undefined,
    text: text || undefined,
    dimensions: dimensions.length > 0 ? dimensions : undefined,
    from: from ?? undefined,
    to: to ?? undefined,
  };
}

/** For text that is already masked: cutting first could leave half a secret that the mask no longer knows. */
export function shortened(text: string, maxChars: number): string {
  return text.length > maxChars ? `${text.slice(0, maxChars)}…` : text;
}
