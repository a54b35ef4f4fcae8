export const RISK_LEVELS = ['low', 'medium', 'high', 'critical'] as const;
export type RiskLevel = (typeof RISK_LEVELS)[number];

export interface ToolCall {
  tool: string;
  input: unknown;
}

export interface Finding {
  /** The family and the rule, such as `git.discard`. */
  rule: string;
  level: RiskLevel;
  /** What the call would do, in a sentence for the user. */
  reason: string;
  /** The part of the call that the rule matched. */
  evidence: string;
}

export interface Review {
  level: RiskLevel;
  /** The highest first. */
  findings: Finding[];
}

/** A flagged call waits for the user, or is denied. */
export function isFlagged(level: RiskLevel): boolean {
  return level === 'high' || level === 'critical';
}

export function reviewOf(findings: Finding[]): Review {
  const sorted = findings.toSorted((a, b) => RISK_LEVELS.indexOf(b.level) - RISK_LEVELS.indexOf(a.level));
  return { level: sorted[0]?.level ?? 'low', findings: sorted };
}

/** A text field of a call's input, which may have any shape. */
export function inputText({ input }: ToolCall, name: string): string | undefined {
  const value = (input as Record<string, unknown> | null | undefined)?.[name];
  return typeof value === 'string' ? value : undefined;
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1)}…`;
}
