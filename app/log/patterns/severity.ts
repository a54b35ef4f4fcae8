import { LEVELS, type Level } from '../record.ts';

/** The level of a pattern that is made of several. */
export function mostSevere(levels: (Level | null | undefined)[]): Level | null {
  return LEVELS.findLast((level) => levels.includes(level)) ?? null;
}
