import { Mistake } from '../log/filter/mistake.ts';

/** The command line itself is wrong, so trying it again cannot help. */
export class UsageError extends Error {}

export function isWrongUsage(error: unknown): boolean {
  return error instanceof UsageError || error instanceof Mistake;
}

/** For a check of what the user typed. */
export async function asUsage<Value>(check: Promise<Value>): Promise<Value> {
  try {
    return await check;
  } catch (cause) {
    throw new UsageError((cause as Error).message, { cause });
  }
}
