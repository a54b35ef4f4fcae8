import { existsSync } from 'node:fs';
import { Mistake, nearestName } from '../log/filter/mistake.ts';
import { isUsageError, UsageError } from '../log/usage-error.ts';

export function isWrongUsage(error: unknown): boolean {
  return isUsageError(error) || error instanceof Mistake;
}

/** For a check of what the user typed. */
export async function asUsage<Value>(check: Promise<Value>): Promise<Value> {
  try {
    return await check;
  } catch (cause) {
    throw new UsageError((cause as Error).message, { cause });
  }
}

/** With no command, the first argument is a log. A bare word that is no file was more likely meant as a command. */
export function refuseMistypedCommand(first: string | undefined, commands: string[]): void {
  if (first === undefined || !/^[a-z]+$/.test(first) || commands.includes(first) || existsSync(first)) return;
  const nearest = nearestName(first, commands);
  if (nearest !== undefined) throw new UsageError(`There is no command or file "${first}". Did you mean "${nearest}"?`);
}

/** As with grep, people put what they look for beside the file. */
export function refuseFilterAsLog(names: string[]): void {
  const stray = names.find((name) => !/[./\\]|^-$/.test(name) && !existsSync(name));
  if (stray === undefined || !names.some((name) => name === '-' || existsSync(name))) return;
  throw new UsageError(`There is no file "${stray}". To filter by it, put -w before it.`);
}
