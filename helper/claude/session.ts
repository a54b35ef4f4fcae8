import { randomUUID } from 'node:crypto';
import type { ExitReason, SessionInfo } from '../../protocol/claude-events.ts';
import { Failure } from '../../protocol/failure.ts';
import { BRIDGE_NAME } from '../../protocol/tools.ts';
import { createToolServer } from '../tool-server.ts';
import { openBridge } from './bridge.ts';
import { CallGate, hooksFor } from './call-gate.ts';
import { DEADLINES } from './deadlines.ts';
import {
  contextUsage,
  describeSession,
  initializeReply,
  replyEnd,
  resultFrame,
  sessionUsage,
  translate,
} from './frames.ts';
import type { TurnResult } from './frames.ts';
import type { Emit } from './held-calls.ts';
import { signedOut } from './locate.ts';
import { differences, hidingRules, initFrame, isOwnRegistration, modeDifference } from './profile.ts';
import type { Init, Plan } from './profile.ts';
import { Wire, type Frame } from './wire.ts';

/** One `claude` process, from its verification to its exit. */
export class Session {
  /** Rejects, once the process is gone, if it could not be verified. */
  readonly ready: Promise<SessionInfo>;
  readonly closed: Promise<void>;
  readonly gate: CallGate;
  readonly plan: Plan;
  info: SessionInfo | null = null;
  /** Of the whole conversation, as Claude Code last gave it. */
  totalCostUsd = 0;
  readonly #emit: Emit;
  readonly #wire: Wire;
  #init: Init | undefined;
  #probe: { id: string; resolve(result: TurnResult): void } | undefined;
  #historyGone = false;
  /** The user's message that has no result yet. */
  #messageId: string | null = null;
  #inTurn = false;
  #errorKind: string | null = null;
  #stopTimer: NodeJS.Timeout | undefined;
  #ending: { reason: ExitReason; message: string } | undefined;
  #hiddenPaths: string[];
  readonly #hiddenTools = new Set<string>();

  constructor(plan: Plan, emit: Emit) {
    this.plan = plan;
    this.#emit = emit;
    this.#hiddenPaths = plan.options.hiddenPaths ?? [];
    this.gate = new CallGate(plan.options, emit);
    const bridge = openBridge(createToolServer(plan.options.tools, (call) => this.gate.runVerb(call)));
    this.#wire = new Wire(plan, {
      onFrame: (frame) => this.#onFrame(frame),
      onUnreadable: (kind) => {
        if (kind === 'system/init') this.#mismatch(['its description of itself cannot be read']);
        else if (this.info) emit({ type: 'unknown', kind: kind.slice(0, 100) });
      },
      onRequest: async (request, withdrawn) =>
        request.subtype === 'mcp_message'
          ? { mcp_response: await bridge(request.message) }
          : this.gate.answer(request, withdrawn),
    });
    this.closed = this.#wire.closed.then((stderr) => {
      clearTimeout(this.#stopTimer);
      this.gate.held.withdraw('all');
      this.#ending ??= { reason: 'crashed', message: `Claude Code ended unexpectedly. ${stderr}`.trim() };
      if (this.info) emit({ type: 'exit', ...this.#ending });
    });
    this.ready = this.#start();
  }

  get ending(): boolean {
    return this.#ending !== undefined;
  }

  get answering(): boolean {
    return this.#inTurn || this.#messageId !== null;
  }

  async #start(): Promise<SessionInfo> {
    const { startMs } = DEADLINES;
    const late = `Claude Code did not start within ${startMs / 1000} s. Run \`claude\` in a terminal to see why.`;
    const timer = setTimeout(() => void this.end('crashed', late), startMs);
    try {
      const info = await Promise.race([this.#verify(), this.closed]);
      if (!info || this.#ending) throw new Error('Claude Code ended.');
      this.info = info;
      this.#emit({ type: 'ready', session: info });
      return info;
    } catch (error) {
      if (error instanceof Failure) void this.end('ended', error.message);
      else this.#wire.end();
      await this.closed;
      if (this.#historyGone) {
        throw new Failure('historyGone', 'Claude Code no longer has this conversation. Start a new chat.');
      }
      if (error instanceof Failure) throw error;
      const { reason, message = '' } = this.#ending ?? {};
      throw new Failure(reason === 'mismatch' ? reason : reason === 'ended' ? 'notRunning' : 'failed', message);
    } finally {
      clearTimeout(timer);
    }
  }

  async #verify(): Promise<SessionInfo> {
    const { claude, options, instructions } = this.plan;
    const given = instructions && `\n\nThe instructions in this folder's CLAUDE.md:\n\n${instructions}`;
    const reply = initializeReply.parse(
      await this.#wire.request({
        subtype: 'initialize',
        sdkMcpServers: [BRIDGE_NAME],
        appendSystemPrompt: options.note + given,
        systemPromptSnapshot: false,
        hooks: hooksFor(claude.version),
      }),
    );
    const { tokenSource, apiKeySource, apiProvider } = reply.account;
    if (tokenSource === 'none' && !apiKeySource && !apiProvider) throw signedOut();
    if (!reply.hooks_applied) this.#mismatch(["it did not accept Inquest's review of each call"]);
    if (this.#hiddenPaths.length) await this.hide();

    await this.#askToDescribeItself();
    if (!this.#init) throw new Error('Claude Code did not describe itself.');
    return describeSession(this.plan, reply, this.#init, this.totalCostUsd);
  }

  /** An empty turn, which asks the model nothing and leaves no trace. Its result comes only if `init` matched. */
  #askToDescribeItself(): Promise<TurnResult> {
    const id = randomUUID();
    this.#say([], { uuid: id, shouldQuery: false });
    return new Promise((resolve) => (this.#probe = { id, resolve }));
  }

  #say(content: string | [], more: object): void {
    this.#wire.send({ type: 'user', message: { role: 'user', content }, parent_tool_use_id: null, ...more });
  }

  #mismatch(found: string[]): void {
    const message = `Claude Code was stopped because it is not what Inquest started: ${found.join('; ')}.`;
    void this.end('mismatch', message);
  }

  #onFrame(frame: Frame): void {
    const { mode } = this.plan.options;
    if (this.#ending) return;
    if (frame.type === 'system' && frame.subtype === 'init') return this.#onInit(initFrame.parse(frame));
    if (frame.type === 'result') return this.#onResult(resultFrame.parse(frame));
    if (frame.subtype === 'status' && typeof frame.permissionMode === 'string' && frame.permissionMode !== mode) {
      return this.#mismatch([modeDifference(mode, frame.permissionMode)]);
    }
    if (frame.type === 'assistant' && typeof frame.error === 'string') this.#errorKind = frame.error;
    if (frame.type === 'stream_event' && replyEnd.safeParse(frame).success) this.#tellCost().catch(() => {});
    for (const event of translate(frame)) {
      this.#emit(event);
      this.gate.observe(event);
    }
  }

  /** After each of the model's replies, since a process that is killed never gives its result. */
  async #tellCost(): Promise<void> {
    // On a plan there is no dollar figure, and Claude Code would ask Anthropic for the plan's limits.
    if (this.info?.plan) return;
    const { session } = sessionUsage.parse(await this.#wire.request({ subtype: 'get_usage', skip_behaviors: true }));
    if (session.total_cost_usd <= this.totalCostUsd) return;
    this.totalCostUsd = session.total_cost_usd;
    this.#emit({ type: 'cost', totalCostUsd: this.totalCostUsd });
  }

  #onInit(init: Init): void {
    const found = differences(this.plan, init);
    if (found.length) return this.#mismatch(found);
    this.#init = init;
    const registered = init.tools.filter(isOwnRegistration);
    for (const tool of registered) this.#hiddenTools.add(tool);
    // They are denied by name in any case.
    if (registered.length) this.hide().catch(() => {});
    if (!this.info || this.#probe) return;
    this.#beginTurn();
    // An interrupt does nothing to a message that Claude Code has not yet taken up.
    if (this.gate.closed) this.#wire.request({ subtype: 'interrupt' }).catch(() => {});
  }

  #beginTurn(): void {
    if (!this.#inTurn) this.#emit({ type: 'turn', messageId: this.#messageId, model: this.#init?.model ?? '' });
    this.#inTurn = true;
  }

  #onResult(result: TurnResult): void {
    this.totalCostUsd = Math.max(this.totalCostUsd, result.total_cost_usd);
    const background = result.origin.kind === 'task-notification';
    this.#historyGone ||= result.errors.some((text) => text.startsWith('No conversation found'));
    const probe = this.#probe;
    // A background task's turn can take the empty message in.
    if (probe && (!background || result.user_message_uuids.includes(probe.id))) {
      this.#probe = undefined;
      probe.resolve(result);
    }
    if (this.info && (background || !probe)) this.#endTurn(result, background);
  }

  #endTurn(result: TurnResult, background: boolean): void {
    const messageId = background && !result.user_message_uuids.includes(this.#messageId ?? '') ? null : this.#messageId;
    const stopped = result.terminal_reason.startsWith('aborted') || (this.gate.closed && result.is_error);
    const overspent = result.subtype === 'error_max_budget_usd';
    this.gate.held.withdraw('turn');
    this.#emit({
      type: 'result',
      messageId,
      outcome: overspent ? 'spendLimit' : stopped ? 'stopped' : result.is_error ? 'error' : 'done',
      text: stopped ? '' : result.result || result.errors.join('\n'),
      errorKind: result.is_error ? this.#errorKind : null,
      status: result.api_error_status,
      totalCostUsd: result.total_cost_usd,
      durationMs: result.duration_ms,
    });
    if (messageId) this.#messageId = null;
    this.#inTurn = false;
    this.#errorKind = null;
    if (overspent) return void this.end('spendLimit', 'Claude Code was stopped at the spend limit.');
    if (!this.answering) this.#stopped();
    this.#tellContext().catch(() => {});
  }

  async #tellContext(): Promise<void> {
    const usage = contextUsage.parse(await this.#wire.request({ subtype: 'get_context_usage', detail: 'summary' }));
    this.#emit({ type: 'context', usedTokens: usage.totalTokens, maxTokens: usage.maxTokens });
  }

  /** The words go out only once the process has been verified again. */
  send(messageId: string, text: string, literal: boolean): void {
    if (this.#ending) throw new Failure('notRunning', this.#ending.message);
    if (this.answering) throw new Failure('busy', 'Claude is still answering. Stop it, or wait.');
    this.#messageId = messageId;
    void this.#askToDescribeItself().then((result) => {
      if (!this.gate.closed) return this.#say(text, { uuid: messageId, client_composed: literal });
      if (this.#ending) return;
      this.#beginTurn();
      this.#endTurn({ ...result, terminal_reason: 'aborted' }, false);
    });
  }

  async hide(paths = this.#hiddenPaths): Promise<void> {
    this.#hiddenPaths = paths;
    const deny = [...hidingRules(paths), ...this.#hiddenTools];
    await this.#wire.request({ subtype: 'apply_flag_settings', settings: { permissions: { deny } } });
  }

  stop(): void {
    // A second Stop must not push the deadline back.
    if (this.gate.closed) return;
    const giveUp = (): void => void this.end('stopTimeout', 'Claude Code did not stop in time, so it was ended.');
    const acknowledgement = setTimeout(giveUp, DEADLINES.stopAckMs);
    this.#stopTimer = setTimeout(giveUp, DEADLINES.stopEndMs);
    this.gate.closed = true;
    this.#wire
      .request({ subtype: 'interrupt' })
      .then(() => !this.answering && this.#stopped(), giveUp)
      .finally(() => clearTimeout(acknowledgement));
    this.gate.held.withdraw('all');
  }

  #stopped(): void {
    clearTimeout(this.#stopTimer);
    this.gate.closed = this.ending;
  }

  end(reason: ExitReason, message: string): Promise<void> {
    this.#ending ??= { reason, message };
    this.gate.closed = true;
    this.gate.held.withdraw('all');
    this.#wire.end();
    return this.closed;
  }
}
