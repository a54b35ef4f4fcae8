import type { ClaudeEvent, ClaudeEventBody, ExitReason, SessionInfo } from '../../protocol/claude-events.ts';
import type { Claim, StartOptions } from '../../protocol/claude.ts';
import { Failure } from '../../protocol/failure.ts';
import type { FolderReport } from '../../protocol/folder.ts';
import type { Client } from '../connection.ts';
import { forbiddenByPolicy, readPolicy } from '../install/policy.ts';
import { lock, unlock } from './conversation-lock.ts';
import type { Deadlines } from './deadlines.ts';
import { changedFiles, inspectFolder } from './folder.ts';
import { locateClaude } from './locate.ts';
import { planLaunch } from './profile.ts';
import type { Session } from './session.ts';

/** The window classifies commands. These change the set-up or the conversation's identity, whatever it says. */
const REFUSED_COMMAND =
  /^\s*\/(config|settings|permissions|add-dir|clear|reset|new|resume|reload-\w+|mcp\s+\S+)(\s|$)/i;

/** These read their instructions from the folder when they are called, and can bring hooks with them. */
const LOADING_TOOLS = ['Skill', 'Agent'];

function policyRefusal({ profile, mode }: StartOptions, spentUsd: number): Failure | undefined {
  const policy = readPolicy();
  if (!policy.claudeCode) return forbiddenByPolicy('Claude Code', policy);
  if (profile === 'full' && !policy.full) return forbiddenByPolicy('Full', policy);
  if (profile === 'full' && !policy.modes.includes(mode)) return forbiddenByPolicy(`the mode ${mode}`, policy);
  if (spentUsd < (policy.maxUsd ?? Infinity)) return undefined;
  return forbiddenByPolicy(`spending more than $${policy.maxUsd} in one conversation`, policy);
}

/** What this process may spend, if there is a limit. */
function budgetUsd({ maxUsd = Infinity, spentUsd = 0 }: StartOptions): number | undefined {
  const left = Math.min(maxUsd, readPolicy().maxUsd ?? Infinity) - spentUsd;
  if (left > 0) return left === Infinity ? undefined : left;
  throw new Failure(
    'forbidden',
    `This conversation has reached its limit of $${maxUsd}. Raise it, or start a new chat.`,
  );
}

function confirmedFolder(folder: string, fingerprint: string | undefined): FolderReport {
  const report = inspectFolder(folder);
  if (report.fingerprint === fingerprint) return report;
  const unread = report.unreadable.slice(-3).map(({ file, reason }) => ` ${file}: ${reason}.`);
  throw new Failure('folderChanged', `${folder} is not as it was confirmed. Confirm it again.${unread.join('')}`);
}

interface Running {
  session: Session;
  options: StartOptions;
  /** What the user confirmed, in Full. */
  confirmed: FolderReport | undefined;
  totalCostUsd: number;
}

/** A conversation's one owner, its process, and the numbered events that let the owner come back. */
export class Conversation {
  readonly #id: string;
  readonly #deadlines: Deadlines;
  /** Holds the lock. It stays, though disconnected, while a process waits for it to come back. */
  #owner: Client | undefined;
  #lostTimer: NodeJS.Timeout | undefined;
  #running: Running | undefined;
  #starting: { cancel: AbortController; done: Promise<unknown> } | undefined;
  #claims = 0;
  #events: ClaudeEvent[] = [];
  #seq = 0;
  #lastSend = { messageId: '', seq: 0 };

  constructor(id: string, deadlines: Deadlines) {
    this.#id = id;
    this.#deadlines = deadlines;
  }

  get owner(): Client | undefined {
    return this.#owner;
  }

  get session(): Session | undefined {
    return this.#running?.session;
  }

  #emit(body: ClaudeEventBody): ClaudeEvent {
    const event = { conversation: this.#id, seq: this.#seq + 1, at: Date.now(), body };
    // First, since it throws for an event that cannot be sent.
    this.#owner?.emit('claude', event);
    this.#seq = event.seq;
    this.#events.push(event);
    if (body.type === 'result' && this.#running) this.#running.totalCostUsd = body.totalCostUsd;
    if (body.type === 'check' && LOADING_TOOLS.includes(body.tool)) queueMicrotask(() => this.recheck());
    if (body.type === 'exit') this.#running = undefined;
    return event;
  }

  async claim(client: Client, after: number, takeOver: boolean): Promise<Claim> {
    const owner = this.#owner;
    const mayDrive = owner?.pairingId === client.pairingId && (client.fresh || !this.#running?.confirmed);
    const present = owner && !owner.gone.aborted && owner.pageId !== client.pageId;
    if (present && !(takeOver && mayDrive)) return { owned: false, by: owner.pairingId ? 'window' : 'script' };
    const holder = owner ? undefined : lock(this.#id, client.pairingId ? 'window' : 'script');
    if (holder) return { owned: false, by: holder };

    // A token alone does not get hold of a Full process that another window started.
    if (owner && !mayDrive && this.#running) {
      await this.end('windowLost', 'Claude Code was stopped because the window that started it has closed.');
      return this.claim(client, after, takeOver);
    }
    if (present) owner.emit('conversation.lost', { conversation: this.#id });
    clearTimeout(this.#lostTimer);
    this.#owner = client;
    this.#claims++;
    this.#seq = Math.max(this.#seq, after);
    if (client.gone.aborted) this.ownerLeft();
    return {
      owned: true,
      session: this.session?.info ?? null,
      answering: this.session?.answering ?? false,
      events: this.#events.filter(({ seq }) => seq > after),
      waiting: this.session?.gate.held.waiting ?? [],
    };
  }

  ownerLeft(): void {
    const { lostWindowMs } = this.#deadlines;
    const message = `Claude Code was stopped because no window had it open for ${lostWindowMs / 1000} s.`;
    if (this.#running) this.#lostTimer = setTimeout(() => void this.release('windowLost', message), lostWindowMs);
    else void this.release('windowLost', message);
  }

  async release(reason: ExitReason, message: string): Promise<void> {
    const claims = this.#claims;
    clearTimeout(this.#lostTimer);
    await this.end(reason, message);
    if (!this.#owner || claims !== this.#claims) return;
    this.#owner = undefined;
    unlock(this.#id);
  }

  async end(reason: ExitReason, message: string): Promise<void> {
    this.#starting?.cancel.abort(new Failure('notRunning', message));
    await Promise.all([this.session?.end(reason, message), this.#starting?.done]);
  }

  async start(options: StartOptions, folder: string, claudePath: string | undefined): Promise<SessionInfo> {
    if (this.session?.ending || this.#starting?.cancel.signal.aborted) await this.end('ended', '');
    if (this.#running || this.#starting) throw new Failure('busy', 'Claude Code is already running here.');
    const refusal = policyRefusal(options, options.spentUsd ?? 0);
    if (refusal) throw refusal;
    if (options.profile === 'full' && !this.#owner?.fresh) {
      throw new Failure('needsFreshCode', 'Full starts only in a window that was opened by this run of the helper.');
    }
    const cancel = new AbortController();
    const started = this.#spawn(options, folder, claudePath, cancel.signal).finally(() => (this.#starting = undefined));
    this.#starting = { cancel, done: Promise.allSettled([started]) };
    return started;
  }

  async #spawn(
    options: StartOptions,
    folder: string,
    claudePath: string | undefined,
    signal: AbortSignal,
  ): Promise<SessionInfo> {
    try {
      const [claude, { Session }] = await Promise.all([locateClaude(claudePath), import('./session.ts')]);
      signal.throwIfAborted();
      const plan = planLaunch(options, folder, budgetUsd(options));
      // Spawning runs the folder's hooks, so nothing may come between this check and the spawn.
      const confirmed = options.profile === 'full' ? confirmedFolder(folder, options.fingerprint) : undefined;
      const session = new Session(claude, plan, (body) => this.#emit(body), this.#deadlines);
      const running = (this.#running = { session, options, confirmed, totalCostUsd: 0 });
      const info = await session.ready;
      running.totalCostUsd = info.totalCostUsd;
      return info;
    } catch (error) {
      this.#running = undefined;
      throw error;
    }
  }

  /** Ends the process if the policy or the folder has changed under it, and gives the reason. */
  recheck(): Failure | undefined {
    if (!this.#running) return undefined;
    const { options, confirmed, totalCostUsd } = this.#running;
    const changed = confirmed ? changedFiles(confirmed, inspectFolder(confirmed.path)) : [];
    const names = changed.slice(0, 10).join(', ') + (changed.length > 10 ? ` and ${changed.length - 10} more` : '');
    const failure = changed.length
      ? new Failure('folderChanged', `Claude Code was stopped because ${names} changed. Start it again to confirm.`)
      : policyRefusal(options, totalCostUsd);
    if (failure) void this.end(changed.length ? 'folderChanged' : 'policy', failure.message);
    return failure;
  }

  send(messageId: string, text: string, literal: boolean): void {
    const previous = this.#lastSend;
    if (messageId === previous.messageId) return;
    if (!this.session?.info) throw new Failure('notRunning', 'Claude Code is not running. Start it first.');
    if (!literal && REFUSED_COMMAND.test(text)) {
      throw new Failure('forbidden', 'That command is not available here. Use Claude Code in a terminal for it.');
    }
    const failure = this.recheck();
    if (failure) throw failure;
    this.session.send(messageId, text, literal);
    // A window that sends has long since stored what came before its previous message.
    this.#events = this.#events.filter(({ seq }) => seq > previous.seq);
    this.#lastSend = { messageId, seq: this.#seq };
  }
}
