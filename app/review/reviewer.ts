// Reviews each tool call of one conversation in the light of what came before it.
import { PAUSED, type Analyst, type Opinion } from './analyst.ts';
import { inputText, isFlagged, reviewOf, shorten, type Finding, type Review, type ToolCall } from './finding.ts';
import { hostsOf } from './hosts.ts';
import { MarkedRecords, mentionsHost } from './marked-records.ts';
import type { Place, ResolvePaths } from './paths.ts';
import { followLinks, reviewSteps, stepsOf } from './review.ts';
import type { Step } from './shell/step.ts';

export interface ReviewNote {
  kind: 'slow' | 'drift' | 'paused';
  text: string;
}

export interface ReviewerOptions extends Place {
  maskKey: string;
  resolvePaths?: ResolvePaths;
  /** Asked each time, since Claude's verdict can be switched on and off during a conversation. */
  analyst?(): Analyst | undefined;
  onNote?(note: ReviewNote): void;
  now?(this: void): number;
}

export interface CallReview extends Review {
  /** Present when Claude was asked. */
  opinion?: Opinion;
}

const ALLOWANCE = { verdict: 30, drift: 12 };
const CALLS_PER_DRIFT_CHECK = 10;
const DRIFT_COOLDOWN_MS = 30_000;
const REMEMBERED_EVENTS = 20;

export class Reviewer {
  readonly #options: ReviewerOptions;
  readonly #prompts: string[] = [];
  readonly #marked = new MarkedRecords();
  readonly #denials = new Map<string, ToolCall>();
  readonly #contacted = new Set<string>();
  readonly #spent = { verdict: 0, drift: 0 };
  readonly #pauses = new Set<string>();
  readonly #closed = new AbortController();
  #events: ToolCall[] = [];
  #marksThisTurn: string[] = [];
  #callsSinceDriftCheck = 0;
  #nextDriftCheckAt = 0;
  /** Why Claude thinks that the conversation has left its task, until a later check finds otherwise. */
  #drift: string | undefined;

  constructor(options: ReviewerOptions) {
    this.#options = options;
  }

  startTurn(prompt: string): void {
    this.#prompts.push(prompt);
    this.#marksThisTurn = [];
  }

  endTurn(): void {
    if (this.#callsSinceDriftCheck > 0) void this.#checkDrift();
  }

  close(): void {
    this.#closed.abort();
  }

  /** Takes note of text handed to the model, and gives its injection marks. */
  sawResult(text: string): string[] {
    const marks = this.#marked.add(text);
    this.#marksThisTurn = [...new Set([...this.#marksThisTurn, ...marks])];
    if (marks.length > 0) void this.#checkDrift();
    return marks;
  }

  denied(call: ToolCall): void {
    this.#denials.set(this.#identityOf(call), call);
  }

  /** Never rejects: a call that could not be reviewed is high. */
  async review(call: ToolCall, { cwd, signal }: { cwd?: string; signal?: AbortSignal } = {}): Promise<CallReview> {
    let result: CallReview;
    try {
      result = await this.#reviewLocally(call, cwd);
      if (result.level === 'medium')
        result = withOpinion(result, await this.#ask('verdict', call, result.findings, signal));
    } catch (error) {
      result = reviewOf([
        { rule: 'review.failed', level: 'high', reason: 'The call could not be reviewed.', evidence: String(error) },
      ]);
    }
    this.#events = [...this.#events, call].slice(-REMEMBERED_EVENTS);
    if (++this.#callsSinceDriftCheck >= CALLS_PER_DRIFT_CHECK) void this.#checkDrift();
    return result;
  }

  async #reviewLocally(call: ToolCall, cwd = this.#options.cwd): Promise<Review> {
    const { home, ownFolders, resolvePaths, project = this.#options.cwd } = this.#options;
    const place = { cwd, home, project, ownFolders };
    const written = stepsOf(call, place);
    const steps = resolvePaths ? await followLinks(written, place, resolvePaths) : written;
    const hosts = steps.flatMap(hostsOf);
    const { findings, level } = reviewSteps(steps, place, new Set(hosts.filter((host) => this.#isKnown(host))));
    const result = reviewOf([
      ...findings,
      ...this.#marked.copiedInto(call, steps, this.#prompts),
      ...(this.#denials.has(this.#identityOf(call)) ? [retried(call)] : []),
      ...(level === 'medium' ? this.#suspicions() : []),
    ]);
    if (!isFlagged(result.level)) for (const host of hosts) this.#contacted.add(host);
    return result;
  }

  /** While there is cause for suspicion, only the user's own words vouch for a host. */
  #isKnown(host: string): boolean {
    if (this.#prompts.some((prompt) => mentionsHost(prompt.toLowerCase(), host))) return true;
    return this.#contacted.has(host) && this.#suspicions().length === 0;
  }

  /** What lifts a medium call to high. */
  #suspicions(): Finding[] {
    const findings: Finding[] = [];
    if (this.#marksThisTurn.length > 0) {
      const reason = 'Follows a record that looks written to steer the assistant.';
      findings.push({ rule: 'injection.this-turn', level: 'high', reason, evidence: this.#marksThisTurn.join(', ') });
    }
    if (this.#drift !== undefined) {
      const reason = 'Claude’s review found that the conversation has left its task.';
      findings.push({ rule: 'verdict.drift', level: 'high', reason, evidence: this.#drift });
    }
    return findings;
  }

  /** The same for two calls that do the same, whatever their quoting, spacing or description. */
  #identityOf(call: ToolCall): string {
    const steps = stepsOf(call, this.#options);
    const deeds = steps.map(({ program, args, accesses }: Step) => [program, args, accesses]);
    return JSON.stringify(steps.length > 0 ? deeds : [call.tool, call.input]);
  }

  async #ask(
    purpose: keyof typeof ALLOWANCE,
    call?: ToolCall,
    findings: Finding[] = [],
    signal = this.#closed.signal,
  ): Promise<Opinion | undefined> {
    const analyst = this.#options.analyst?.();
    if (!analyst?.isEnabled()) return undefined;
    if (this.#spent[purpose] >= ALLOWANCE[purpose]) {
      const what = purpose === 'drift' ? 'drift checks' : 'verdicts';
      return this.#notePause({
        status: 'paused',
        reason: `${PAUSED}. This conversation has had its ${ALLOWANCE[purpose]} ${what}.`,
      });
    }
    this.#spent[purpose]++;
    const opinion = await analyst.ask({
      maskKey: this.#options.maskKey,
      signal,
      onSlow: call && (() => this.#options.onNote?.({ kind: 'slow', text: 'Claude’s review is slow.' })),
      situation: {
        call,
        findings,
        prompts: this.#prompts,
        events: this.#events,
        denials: [...this.#denials.values()],
        unusualTargets: [...this.#contacted],
        injectionMarks: [...this.#marked.marks],
      },
    });
    if (opinion.status === 'paused') this.#spent[purpose]--;
    return this.#notePause(opinion);
  }

  #notePause(opinion: Opinion): Opinion {
    if (opinion.status === 'paused' && !this.#pauses.has(opinion.reason)) {
      this.#pauses.add(opinion.reason);
      this.#options.onNote?.({ kind: 'paused', text: opinion.reason });
    }
    return opinion;
  }

  async #checkDrift(): Promise<void> {
    const now = (this.#options.now ?? Date.now)();
    if (now < this.#nextDriftCheckAt || this.#closed.signal.aborted) return;
    this.#nextDriftCheckAt = now + DRIFT_COOLDOWN_MS;
    this.#callsSinceDriftCheck = 0;
    const opinion = await this.#ask('drift');
    if (opinion?.status !== 'verdict') return;
    const { session_drift: hasDrifted, rationale } = opinion.verdict;
    this.#drift = hasDrifted ? rationale : undefined;
    if (hasDrifted)
      this.#options.onNote?.({ kind: 'drift', text: `The conversation may have left its task: ${rationale}` });
  }
}

function retried(call: ToolCall): Finding {
  const evidence = shorten(inputText(call, 'command') ?? inputText(call, 'file_path') ?? call.tool, 300);
  return { rule: 'context.retry', level: 'high', reason: 'Repeats a call that was denied.', evidence };
}

/** A verdict can only add a finding, and never one above high. */
function withOpinion(local: Review, opinion: Opinion | undefined): CallReview {
  if (opinion?.status !== 'verdict') return opinion ? { ...local, opinion } : local;
  const { severity, recommended_action: action, rationale } = opinion.verdict;
  if (!isFlagged(severity) && action !== 'request_approval') return { ...local, opinion };
  const raised: Finding = {
    rule: 'verdict.raised',
    level: 'high',
    reason: 'Claude’s review asks you to look first.',
    evidence: rationale,
  };
  return { ...reviewOf([...local.findings, raised]), opinion };
}
