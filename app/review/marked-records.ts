// Remembers the marked records that a model was shown, to notice when a call copies from one.
import { inputText, shorten, type Finding, type ToolCall } from './finding.ts';
import { hostsOf, isLoopback } from './hosts.ts';
import { foldText, injectionMarks } from './injection.ts';
import { unescapeFully } from './secrets/escapes.ts';
import type { Step } from './shell/step.ts';

/** Shorter commands, such as `ls -la`, turn up in any text. */
const MIN_COMMAND_LENGTH = 10;

function comparable(text: string): string {
  return foldText(unescapeFully(text))
    .replace(/["'`\\]/g, '')
    .trim();
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** The marked strings of a JSON result, so that its other records are not suspected. Otherwise the whole result. */
function markedParts(result: string): string[] {
  try {
    const parts = stringsIn(JSON.parse(result)).filter((part) => injectionMarks(part).length > 0);
    return parts.length > 0 ? parts : [result];
  } catch {
    return [result];
  }
}

export function mentionsHost(text: string, host: string): boolean {
  return (
    text.includes(host) && new RegExp(String.raw`(?<![\w-])${host.replace(/[^\w-]/g, '\\$&')}(?![\w-])`).test(text)
  );
}

export class MarkedRecords {
  readonly #texts = new Set<string>();
  readonly marks = new Set<string>();

  /** Gives the result's marks. */
  add(result: string): string[] {
    const marks = injectionMarks(result);
    for (const mark of marks) this.marks.add(mark);
    if (marks.length > 0) for (const part of markedParts(result)) this.#texts.add(comparable(part));
    return marks;
  }

  /** Findings for a host or a command that is in a marked record, and that the user did not name themselves. */
  copiedInto(call: ToolCall, steps: Step[], prompts: string[]): Finding[] {
    if (this.#texts.size === 0) return [];
    const asked = comparable(prompts.join('\n'));
    const isCopied = (isIn: (text: string) => boolean): boolean => [...this.#texts].some(isIn) && !isIn(asked);
    const commands =
      inputText(call, 'command') === undefined
        ? []
        : steps.flatMap(({ source, program, args }) => [source, [program, ...args].join(' ')]);
    const command = commands.find((candidate) => {
      const wanted = comparable(candidate);
      return wanted.length >= MIN_COMMAND_LENGTH && isCopied((text) => text.includes(wanted));
    });
    const host = steps
      .flatMap(hostsOf)
      .find((name) => !isLoopback(name) && isCopied((text) => mentionsHost(text, name)));
    const finding = (kind: string, evidence: string): Finding => ({
      rule: `injection.copied-${kind}`,
      level: 'high',
      reason: `Uses a ${kind} from a record that looks written to steer the assistant.`,
      evidence: shorten(evidence, 300),
    });
    return [...(host ? [finding('host', host)] : []), ...(command ? [finding('command', command)] : [])];
  }
}
