// The policy for one call, as a pure function of what is known about it.
import { isFlagged } from '../../review/finding.ts';
import type { Judgement } from '../../verbs/dispatcher.ts';
import { isUnattended, type Setup } from '../conversation/setup.ts';
import type { Ask, Ruling } from '../conversation/state.ts';
import type { Risk } from '../transcript/entry.ts';
import { describeToolCall } from './tool-words.ts';

const MAX_SHOWN_BYTES = 64 * 1024;
const MAX_SHOWN_DEPTH = 32;

export interface Facts {
  tool: string;
  verb: string | null;
  input: unknown;
  /** Null for the in-app assistant and for external clients. */
  setup: Setup | null;
  /** Claude Code would ask about this call in a terminal. */
  wouldAsk?: boolean;
  /** Absent when it is low. */
  risk?: Risk;
  /** The dispatcher's, for one of our verbs. */
  judgement?: Judgement;
  /** Why it would show what masking hides. */
  bypass?: string;
  /** An `open` of nothing but logs in the process's own folder. */
  insideFolder?: boolean;
  /** `--approve` names the verb. */
  preapproved?: boolean;
}

export function rule(facts: Facts): Ruling {
  return { ...outcomeOf(facts), risk: facts.risk };
}

function outcomeOf(facts: Facts): Ruling {
  const { tool, verb, input, setup, risk, judgement, bypass } = facts;
  const flagged = risk !== undefined && isFlagged(risk.level);
  const why = risk?.findings[0]?.reason ?? '';
  if (risk?.level === 'critical') return refusal('blocked', `Inquest’s rules blocked this call. ${why}`);
  if (bypass !== undefined) return refusal('notInSafe', bypass);
  if (flagged && verb === null && setup?.profile === 'safe')
    return refusal('notInSafe', `Safe does not allow this. ${why}`);

  // The dispatcher gives the model its own refusal, as the call's result.
  if (judgement?.kind === 'refuse') {
    return { kind: 'pass', verdict: { outcome: 'refused', by: 'inquest', reason: judgement.error } };
  }
  const asked = judgement?.kind === 'ask' ? judgement : undefined;
  if (asked && setup && isUnattended(setup)) {
    return refusal('refused', `This needs the user’s approval, which is not asked in the mode ${setup.mode}.`);
  }
  if (!flagged && !facts.wouldAsk) {
    if (judgement?.kind === 'run' && judgement.exempt) {
      return { kind: 'pass', verdict: { outcome: 'changesNothing', by: 'inquest' } };
    }
    if (!asked) return { kind: 'pass' };
    if (facts.insideFolder) return { kind: 'pass', grant: true, verdict: { outcome: 'insideFolder', by: 'inquest' } };
    if (facts.preapproved) return { kind: 'pass', grant: true, verdict: { outcome: 'approved', by: 'option' } };
  }
  const { action, consequence } = asked ?? describeToolCall({ tool, input });
  return question({ tool, verb, input, action, consequence }, asked !== undefined);
}

function refusal(outcome: 'blocked' | 'notInSafe' | 'refused', reason: string): Ruling {
  return { kind: 'deny', message: reason, verdict: { outcome, by: 'inquest', reason } };
}

/** Nobody can approve what cannot be shown whole. */
function question(ask: Ask, grant: boolean): Ruling {
  const name = ask.verb ?? ask.tool;
  if (isDeeperThan(ask.input, MAX_SHOWN_DEPTH)) {
    return refusal(
      'refused',
      `This call of ${name} is nested more than ${MAX_SHOWN_DEPTH} levels deep, too deep to show for approval.`,
    );
  }
  if (new TextEncoder().encode(JSON.stringify(ask.input)).length > MAX_SHOWN_BYTES) {
    return refusal(
      'refused',
      `This call of ${name} is over ${MAX_SHOWN_BYTES / 1024} KB, too large to show for approval. Do it in smaller steps.`,
    );
  }
  return { kind: 'ask', grant, ask };
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(inner, levels - 1));
}
