import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { Command } from 'commander';
import { printable } from '../../log/rendering.ts';
import { UsageError } from '../../log/usage-error.ts';
import { inputText, isFlagged, shorten, type Review, type ToolCall } from '../../review/finding.ts';
import type { Place } from '../../review/paths.ts';
import { followLinks, review, reviewSteps, stepsOf } from '../../review/review.ts';
import type { Host } from '../host.ts';
import { paint, warn, write, writeJson } from '../terminal.ts';

const EXAMPLES = `
Each line is {"tool", "input", "cwd", "home"}; cwd and home default to your own. Nothing is run.

Examples:
  echo '{"tool":"Bash","input":{"command":"git reset --hard"}}' | inquest review
  inquest review --json < calls.jsonl

To guard Claude Code in a terminal, add this to ~/.claude/settings.json:
  {"hooks":{"PreToolUse":[{"matcher":"*","hooks":[{"type":"command","command":"inquest review --hook"}]}]}}`;

function parseObject(json: string): Record<string, unknown> {
  const value: unknown = JSON.parse(json.trim());
  if (typeof value !== 'object' || value === null) throw new Error('it is not a JSON object');
  return value as Record<string, unknown>;
}

function textOf(name: string, value: unknown): string {
  if (typeof value !== 'string') throw new Error(`"${name}" must be text`);
  return value;
}

function placeOf({ cwd = process.cwd(), home = homedir() }: Record<string, unknown>): Place {
  return { cwd: textOf('cwd', cwd), home: textOf('home', home) };
}

function callOf(line: Record<string, unknown>): ToolCall {
  const tool = textOf('tool', line.tool);
  if (tool === 'Bash' && typeof line.input === 'string') return { tool, input: { command: line.input } };
  if (typeof line.input !== 'object' || line.input === null) throw new Error('"input" must be an object');
  return { tool, input: line.input };
}

function describe(call: ToolCall, { level, findings }: Review): string {
  const subject = inputText(call, 'command') ?? `${call.tool} ${inputText(call, 'file_path') ?? ''}`;
  const reasons = findings.map(({ rule, reason }) => `${' '.repeat(10)}${rule}: ${reason}\n`);
  const rated = isFlagged(level) ? paint('red', level.padEnd(10)) : level.padEnd(10);
  return `${rated}${printable(shorten(subject.trim(), 110))}\n${reasons.join('')}`;
}

/** A line that cannot be read still gets an answer, so that answers keep in step with lines. */
async function reviewLines(asJson: boolean): Promise<void> {
  let number = 0;
  for await (const json of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    number++;
    if (json.trim() === '') continue;
    let call: ToolCall = { tool: `line ${number}`, input: {} };
    let result: Review;
    try {
      const line = parseObject(json);
      call = callOf(line);
      result = review(call, placeOf(line));
    } catch (error) {
      const reason = `Line ${number} is not a call: ${(error as Error).message}. Expected {"tool":"Bash","input":{"command":"…"}}.`;
      result = { level: 'high', findings: [{ rule: 'review.failed', level: 'high', reason, evidence: '' }] };
      warn(reason);
      process.exitCode = 1;
    }
    const { level, findings } = result;
    await (asJson
      ? writeJson({ level, rules: findings.map(({ rule }) => rule), findings })
      : write(describe(call, result)));
  }
}

function decision(permissionDecision: 'ask' | 'deny', reason: string): object {
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision,
      permissionDecisionReason: `Inquest: ${reason}`,
    },
  };
}

/** Never answers `allow`, which would skip Claude Code's own prompt. A hook that fails lets the call run, so this denies. */
async function answerHook(host: Host): Promise<object> {
  try {
    const event = parseObject(await text(process.stdin));
    if (event.hook_event_name !== undefined && event.hook_event_name !== 'PreToolUse') return {};
    const call = { tool: textOf('tool_name', event.tool_name), input: event.tool_input };
    const place = {
      ...placeOf({ cwd: event.cwd }),
      project: process.env.CLAUDE_PROJECT_DIR || undefined,
      ownFolders: [dirname(await host.storeFolder())],
    };
    const { level, findings } = reviewSteps(
      await followLinks(stepsOf(call, place), place, (paths) => host.realPaths(paths)),
      place,
    );
    if (!isFlagged(level)) return {};
    const reasons = findings
      .filter((finding) => isFlagged(finding.level))
      .map(({ reason, rule, evidence }) => `${reason} (${rule}: ${printable(evidence)})`);
    return decision(level === 'critical' ? 'deny' : 'ask', reasons.join(' '));
  } catch (error) {
    return decision('deny', `The call could not be reviewed: ${(error as Error).message}`);
  }
}

export const command = (host: Host): Command =>
  new Command('review')
    .description('rate the risk of tool calls, one JSON object a line on standard input')
    .option('--json', 'print {level, rules, findings} for each call')
    .option('--hook', 'answer one PreToolUse event from Claude Code: deny if critical, ask if high')
    .addHelpText('after', EXAMPLES)
    .action(async ({ json = false, hook = false }: { json?: boolean; hook?: boolean }) => {
      if (process.stdin.isTTY)
        throw new UsageError('review reads calls from standard input. Add --help for an example.');
      await (hook ? writeJson(await answerHook(host)) : reviewLines(json));
    });
