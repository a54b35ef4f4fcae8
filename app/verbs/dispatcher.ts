import * as z from 'zod';
import type { Tool } from '../../protocol/tools.ts';
import { nearestName } from '../log/filter/mistake.ts';
import type { Change } from '../workspace/changes.ts';
import { whereToTurnOn } from '../workspace/exchange.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { createGrants, type Grants } from './grants.ts';
import { textMask } from './masking.ts';
import { type Injection, screenResult } from './screen.ts';
import { TOOL_PREFIX, toTool, verbNameOf } from './tools.ts';
import type { Approval, Effect, Result, Verb } from './verb.ts';

/** Claude Code moves a longer result into a file, where a model in Safe would have to page through it. */
const MODEL_BUDGET_CHARS = 40_000;
const SCRIPT_BUDGET_CHARS = 8_000_000;

export type CallerKind = 'hosted' | 'in-app' | 'external' | 'script';

export interface Call {
  /** With or without the tools' prefix. */
  verb: string;
  input: unknown;
}

export interface Question extends Call, Approval {}

export interface Caller {
  kind: CallerKind;
  /** Grants made for this turn apply. */
  turn?: string;
  signal?: AbortSignal;
  /** Asks the user about a call that has no grant: true allows it, and text is the reason for a denial. */
  ask?: (question: Question) => Promise<true | string>;
}

export type Judgement =
  | { kind: 'run'; effect: Effect; /** A call that needs no approval, of a verb that mostly does. */ exempt: boolean }
  | ({ kind: 'ask'; effect: Effect } & Approval)
  | { kind: 'refuse'; error: string };

/** `result` and `error` are masked and may be handed to the caller; `change` is for the user alone. */
export type Outcome =
  | { ok: true; result: Result; injections: Injection[]; change?: Change }
  | { ok: false; error: string };

/** Stands between every caller and the verbs: input, settings, grants and masking are enforced here, once. */
export interface Dispatcher {
  readonly grants: Grants;
  /** With `unattended`, the verbs that are mostly asked are left out. */
  tools(kind: CallerKind, options?: { unattended?: boolean }): Tool[];
  /** What `dispatch` would do with the call now. It changes nothing. */
  judge(call: Call, kind: CallerKind): Judgement;
  /** Never rejects. */
  dispatch(call: Call, caller: Caller): Promise<Outcome>;
}

export function createDispatcher(
  workspace: Workspace,
  verbs: Verb<unknown>[],
  now: () => number = Date.now,
): Dispatcher {
  const grants = createGrants(now);
  const offeredTo = (kind: CallerKind): Verb<unknown>[] =>
    verbs.filter((verb) => !verb.hostedOnly || kind === 'hosted');

  const currentMask = (): ((text: string) => string) => textMask(workspace.maskSettings());
  const describe = (error: unknown): string => currentMask()(error instanceof Error ? error.message : String(error));

  function check(call: Call, kind: CallerKind): { verb: Verb<unknown>; input: unknown; effect: Effect } {
    const verb = findVerb(call.verb, offeredTo(kind));
    const parsed = verb.input.safeParse(call.input ?? {});
    if (!parsed.success) throw new Error(describeInvalid(verb, parsed.error));
    const effect = verb.effect(parsed.data, workspace);
    requireSetting(effect, workspace);
    return { verb, input: parsed.data, effect };
  }

  function judge(call: Call, kind: CallerKind): Judgement {
    try {
      const { verb, input, effect } = check(call, kind);
      if (!isAsked(effect)) return { kind: 'run', effect, exempt: verb.mostlyAsked === true };
      return { kind: 'ask', effect, ...approvalOf(verb, input, workspace) };
    } catch (error) {
      return { kind: 'refuse', error: describe(error) };
    }
  }

  async function requireApproval(question: Question, { turn, ask }: Caller): Promise<void> {
    const { verb, input } = question;
    if (turn !== undefined && [verb, TOOL_PREFIX + verb].some((name) => grants.take({ verb: name, input, turn })))
      return;
    const answer = await ask?.(question);
    if (answer === true) return;
    throw new Error(
      answer ?? `This call of ${verb} needs the user's approval and has none. Ask the user to do it instead.`,
    );
  }

  async function run(call: Call, caller: Caller): Promise<{ result: Result; change?: Change }> {
    const signal = caller.signal ?? new AbortController().signal;
    const { verb, input, effect } = check(call, caller.kind);
    if (isAsked(effect)) {
      await requireApproval({ verb: verb.name, input: call.input, ...approvalOf(verb, input, workspace) }, caller);
      // A setting may have been switched off while the user was deciding.
      check(call, caller.kind);
    }
    signal.throwIfAborted();
    if (effect === 'view') await workspace.flags.loaded();
    const changed = effect === 'read' ? undefined : workspace.changes.track();
    const caveats = new Set<string>();
    const result = await verb.run(input, {
      workspace,
      query: { signal, mask: workspace.maskSettings(), onCaveat: (caveat) => caveats.add(caveat) },
      budgetChars: budgetOf(caller),
      call: async (name, stepInput) => (await run({ verb: name, input: stepInput }, caller)).result,
    });
    return { result: qualified(result, [...caveats], workspace), change: changed?.() };
  }

  async function dispatch(call: Call, caller: Caller): Promise<Outcome> {
    try {
      const {
        result: { image, ...unscreened },
        change,
      } = await run(call, caller);
      requireWithinBudget(unscreened, budgetOf(caller));
      const { result, injections } = screenResult(unscreened, currentMask());
      markRecords(injections, workspace);
      return { ok: true, result: image === undefined ? result : { ...result, image }, injections, change };
    } catch (error) {
      return { ok: false, error: describe(error) };
    }
  }

  return {
    grants,
    judge,
    dispatch,
    tools: (kind, { unattended } = {}) =>
      offeredTo(kind)
        .filter((verb) => !(unattended && verb.mostlyAsked))
        .map(toTool),
  };
}

/** Puts first why a cluster's answer is not exact, and says which of its snapshots the record indexes belong to. */
function qualified(result: Result, caveats: string[], { logs }: Workspace): Result {
  const snapshot = logs.current.get()?.log.state.get().snapshot;
  return { ...(caveats.length > 0 && { caveats }), ...result, ...(snapshot !== undefined && { snapshot }) };
}

function isAsked(effect: Effect): boolean {
  return effect !== 'read' && effect !== 'view';
}

function budgetOf({ kind }: Caller): number {
  return kind === 'script' ? SCRIPT_BUDGET_CHARS : MODEL_BUDGET_CHARS;
}

function findVerb(written: string, verbs: Verb<unknown>[]): Verb<unknown> {
  const name = verbNameOf(written);
  const verb = verbs.find((candidate) => candidate.name === name);
  if (verb) return verb;
  const names = verbs.map((candidate) => candidate.name);
  const nearest = nearestName(name, names);
  throw new Error(
    `No verb "${name}". ${nearest ? `Did you mean "${nearest}"? ` : ''}The verbs are ${names.join(', ')}.`,
  );
}

function describeInvalid(verb: Verb<unknown>, error: z.ZodError): string {
  const parameters = Object.keys(toTool(verb).inputSchema.properties ?? {}).join(', ');
  return `Invalid input for ${verb.name}:\n${z.prettifyError(error)}\nCorrect it and call again. It takes: ${parameters}.`;
}

function approvalOf(verb: Verb<unknown>, input: unknown, workspace: Workspace): Approval {
  if (!verb.approval) throw new Error(`${verb.name} cannot say what this call would do, so it cannot be approved.`);
  return verb.approval(input, workspace);
}

function requireSetting(effect: Effect, { settings, hasWindow }: Workspace): void {
  const { exchangeFolder, createProjects } = settings.value.get();
  if (effect === 'file' && exchangeFolder === null) {
    throw new Error(`This writes a file, and file exchange is off. ${whereToTurnOn(hasWindow, '--exchange DIR')}`);
  }
  if (effect === 'newProject' && !createProjects) {
    throw new Error(`Creating projects is off. ${whereToTurnOn(hasWindow, '--create-projects')}`);
  }
}

function requireWithinBudget(result: Result, budgetChars: number): void {
  const { length } = JSON.stringify(result);
  if (length <= budgetChars) return;
  throw new Error(
    `The call ran, but its result has ${length} characters and the limit is ${budgetChars}. Ask for less: a lower limit, fewer fields or a narrower filter.`,
  );
}

function markRecords(injections: Injection[], { injectionMarks }: Workspace): void {
  const marked = injections.flatMap(({ recordIndex, marks }) =>
    recordIndex === undefined ? [] : [[recordIndex, marks] as const],
  );
  if (marked.length > 0) injectionMarks.set(new Map([...injectionMarks.get(), ...marked]));
}
