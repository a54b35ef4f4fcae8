// Two views of a transcript: what left the machine, and who decided what.
import type { DecisionRecord, Sent } from '../assistant.ts';
import { describeDecision } from './entry-words.ts';
import type { Decision, Entry } from './entry.ts';

const WHO: Record<Decision['by'], string> = {
  user: 'you',
  option: '--approve',
  deadline: 'the deadline',
  inquest: 'Inquest',
  claudeCode: 'Claude Code',
};

const plain = (text: string): Pick<Sent, 'text' | 'length' | 'isError'> => ({
  text,
  length: text.length,
  isError: false,
});

export function sentIn(entries: readonly Entry[], to: string): Sent[] {
  return entries.flatMap((entry): Sent[] => {
    const { at } = entry;
    if (entry.kind === 'user')
      return entry.attachments.map(({ label, text }) => ({ at, to, what: label, ...plain(text) }));
    if (entry.kind !== 'call') return [];
    const { risk, result } = entry;
    return [
      ...(risk?.sent ? [{ at, to: 'Claude, for a verdict', what: 'risk review', ...plain(risk.sent) }] : []),
      ...(result ? [{ at, to, what: entry.verb ?? entry.tool, ...result }] : []),
    ];
  });
}

/** It never holds a call's input. */
export function decisionsIn(entries: readonly Entry[]): DecisionRecord[] {
  return entries.flatMap((entry) => {
    if (entry.kind !== 'call' || !entry.decision) return [];
    const { by, turn } = entry.decision;
    return { tool: entry.verb ?? entry.tool, decision: describeDecision(entry.decision), who: WHO[by], turn };
  });
}
