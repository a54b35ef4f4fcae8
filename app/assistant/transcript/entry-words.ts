// The words for an entry, which the panel, a screen reader, the terminal and an export all share.
import { shorten } from '../../review/finding.ts';
import type { CallEntry, Decision, EntryOf } from './entry.ts';

const INPUT_CHARS = 160;

const DECISIONS: Record<Decision['outcome'], { status: string; note?: string }> = {
  approved: { status: 'approved by you' },
  changesNothing: { status: 'allowed because it changes nothing' },
  insideFolder: { status: 'allowed because it is inside the folder' },
  denied: { status: 'denied by you', note: 'You denied this call, so it did not run.' },
  unanswered: { status: 'not answered', note: 'Nobody answered in time, so it was denied.' },
  withdrawn: { status: 'withdrawn', note: 'The request was withdrawn before it was answered, so it did not run.' },
  notInSafe: {
    status: 'not allowed in Safe',
    note: 'Safe has only the verbs, and the files in its folder other than open logs and credentials.',
  },
  question: { status: 'not shown', note: 'Claude has a question. It was told to ask in its reply; answer it there.' },
  blocked: { status: 'blocked', note: 'Inquest’s rules found this call too dangerous to offer.' },
  refused: { status: 'refused', note: 'It was refused without asking.' },
};

export function describeDecision({ outcome, by }: Decision): string {
  return by === 'option' ? 'approved by --approve' : DECISIONS[outcome].status;
}

export function isDenial({ outcome }: Decision): boolean {
  return DECISIONS[outcome].note !== undefined;
}

export interface CallWords {
  /** The verb, or the tool. */
  name: string;
  /** The input on one short line. */
  input: string;
  status: string;
  /** Goes under a denial. */
  note: string | null;
}

export function describeCall({ verb, tool, input, state, decision }: CallEntry): CallWords {
  const words = { name: verb ?? tool, input: describeInput(input) };
  if (state === 'waiting') return { ...words, status: 'waiting for your approval', note: null };
  if (!decision) return { ...words, status: state, note: null };
  const status = describeDecision(decision);
  const { note } = DECISIONS[decision.outcome];
  if (note) return { ...words, status, note: decision.reason ?? note };
  return { ...words, status: state === 'failed' ? `${status}, then failed` : status, note: null };
}

function describeInput(input: Record<string, unknown>): string {
  const parts = Object.entries(input).map(
    ([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return shorten(
    parts
      .join(', ')
      .slice(0, 10 * INPUT_CHARS)
      .replaceAll(/\s+/g, ' '),
    INPUT_CHARS,
  );
}

/** Such as `12 s · $0.03`. */
export function describeEnd({ outcome, durationMs, costUsd, estimated }: EntryOf<'end'>): string {
  const cost = costUsd !== null && `${estimated ? 'about ' : ''}${describeUsd(costUsd)}`;
  const how = { done: false, stopped: 'Stopped', failed: 'Failed' }[outcome];
  return [how, describeDuration(durationMs), cost].filter(Boolean).join(' · ');
}

export function describeUsd(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;
}

export function describeDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (ms < 950) return `${(ms / 1000).toFixed(1)} s`;
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}
