import { warn } from './terminal.ts';

const told = new Set<string>();

/** Says on stderr why an answer is not exact. One that leaves records out also fails the command, for scripts' sake. */
export function tellCaveat(caveat: string): void {
  if (!told.has(caveat)) warn(caveat);
  told.add(caveat);
  if (caveat.startsWith('Partial')) process.exitCode = 1;
}

/** A JSON answer, with what has been said about it. */
export function withCaveats<Answer extends object>(answer: Answer): Answer & { caveats?: string[] } {
  return told.size > 0 ? { ...answer, caveats: [...told] } : answer;
}
