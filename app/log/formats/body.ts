import type { Plan } from './choice.ts';
import { WRAPPERS } from './container/wrappers.ts';

/** The later lines of a record of text, such as its stack trace, which are in neither its message nor its fields. */
export function bodyOf(plan: Plan, text: string, message: string): string | undefined {
  return laterLines(plan, text.split(/\r?\n/), message).join('\n').trimEnd() || undefined;
}

function laterLines(plan: Plan, lines: string[], message: string): string[] {
  if (plan.kind === 'wrapped') {
    const inside = lines.map((line) => WRAPPERS[plan.wrapper].unwrap(line));
    const lastPart = plan.partials ? inside.findIndex((line) => !line?.partial) : 0;
    return lastPart < 0 ? [] : lines.map((line, at) => inside[at]?.payload ?? line).slice(lastPart + 1);
  }
  if (plan.kind !== 'layout' && plan.kind !== 'pattern') return [];
  if (plan.kind === 'layout' && plan.details?.includes('<message>')) return [];
  const hasMessageBelow = plan.kind === 'layout' && plan.secondLine && message !== '' && lines[1]!.includes(message);
  return lines.slice(hasMessageBelow ? 2 : 1);
}
