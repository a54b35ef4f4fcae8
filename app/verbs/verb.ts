import type * as z from 'zod';
import type { QueryOptions } from '../log/log.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** What one call does, which decides whether it runs, is asked or is refused. */
export type Effect =
  /** Runs: it changes nothing. */
  | 'read'
  /** Runs: it changes what is shown, or adds to what is stored without losing anything. */
  | 'view'
  /** Asked: it changes what is open or stored, or looks outside it. */
  | 'stored'
  /** Asked, and refused while file exchange is off: it writes a file. */
  | 'file'
  /** Asked, and refused while project creation is off. */
  | 'newProject';

export interface Approval {
  /** Completes "Claude asks to …". Quote the call's values with `quoted`. */
  action: string;
  /** One sentence on what follows from it. */
  consequence: string;
}

/** A verb's result for its caller, as JSON. Each record in it is an object with a `recordIndex`, so it can be cited. */
export interface Result {
  [key: string]: unknown;
  /** A PNG in base64, which a model receives as a picture. */
  image?: string;
}

export interface VerbContext {
  workspace: Workspace;
  /** Pass it to every query: it cancels the query with the call, and masks what this caller may not see. */
  query: QueryOptions & { signal: AbortSignal };
  /** How long the result may be as JSON. Cut lists to fit with `withinBudget`, and say what was left out. */
  budgetChars: number;
  /** Calls another verb as the same caller, asking for it by itself. */
  call: (verb: string, input: unknown) => Promise<Result>;
}

export interface Verb<Input = never> {
  name: string;
  /** For a model that knows nothing else: what it does and when to use it. */
  description: string;
  input: z.ZodType<Input>;
  /** Most of its calls are asked, so it is not offered where nobody is asked. */
  mostlyAsked?: true;
  /** Offered to the hosted Claude Code alone. */
  hostedOnly?: true;
  /** It may throw to refuse a call that could not run, so that nobody is asked about it. */
  effect(input: Input, workspace: Workspace): Effect;
  /** Needed when `effect` can be one that is asked. */
  approval?(input: Input, workspace: Workspace): Approval;
  /** Throws an error whose message says what to do instead. */
  run(input: Input, context: VerbContext): Promise<Result>;
}

export function defineVerb<Input>(verb: Verb<Input>): Verb<Input> {
  return verb;
}

const QUOTED_CHARS = 60;

/** A value for an approval's sentence. A long path keeps its end, which names the file. */
export function quoted(value: string): string {
  const characters = Array.from(value);
  if (characters.length <= QUOTED_CHARS) return `“${value}”`;
  return `“${characters.slice(0, 20).join('')}…${characters.slice(21 - QUOTED_CHARS).join('')}”`;
}

/** As many of the first items as fit, leaving room for the rest of a result. */
export function withinBudget<Item>(items: Item[], budgetChars: number): Item[] {
  let leftChars = budgetChars * 0.9;
  const firstOver = items.findIndex((item) => (leftChars -= JSON.stringify(item).length + 1) < 0);
  return firstOver === -1 ? items : items.slice(0, firstOver);
}
