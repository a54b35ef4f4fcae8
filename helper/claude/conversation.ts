import type { ClaudeEvent, ClaudeEventBody, ExitReason, SessionInfo } from '../../protocol/claude-events.ts';
import type { Claim, StartOptions } from '../../protocol/claude.ts';
import { Failure } from '../../protocol/failure.ts';
import type { FolderReport } from '../../protocol/folder.ts';
import type { Client } from '../connection.ts';
import { forbiddenByPolicy, readPolicy } from '../install/policy.ts';
import { lock, unlock } from './conversation-lock.ts';
import { DEADLINES } from './deadlines.ts';
import { changedFiles, inspectFolder } from './folder.ts';
import { locateClaude } from './locate.ts';
import { planLaunch } from './profile.ts';
import type { Session } from './session.ts';

/** The window classifies commands. These change the set-up or the conversation's identity, whatever it says. */
const REFUSED_COMMAND =
  /^\s*\/(config|settings|permissions|add-dir|clear|reset|new|resume|reload-\w+|mcp\s+\S+)(\s|$)/i;

/** These read their instructions from the folder when they are called, and can bring hooks with them. */
const LOADING_TOOLS = ['Skill', 'Agent'];

const WINDOW_LOST = `Claude Code was stopped because no window had it open for ${DEADLINES.lostWindowMs / 1000} s.`;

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

/** A conversation's one owner, its process, and the numbered events that let the owner come back. */
export class Conversation {
  /** Holds the lock. It stays, though disconnected, while a process waits for it to come back. */
  owner: Client | undefined;
  session: Session | undefined;
  readonly #id: string;
  /** What the user confirmed, when the latest session is in Full. */
  #confirmed: FolderReport | undefined;
  /** Aborted by the next claim, which calls off whatever would follow from this owner's leaving. */
  #tenure = new AbortController();
  #starting: { cancel: AbortController; done: Promise<unknown> } | undefined;
  #events: ClaudeEvent[] = [];
  #seq = 0;
  #lastSend = { messageId: '', seq: 0 };

  constructor(id: string) {
    this.#id = id;
  }

  #emit(body: ClaudeEventBody): ClaudeEvent {
    const event = { conversation: this.#id, seq: this.#seq + 1, at: Date.now(), body };
    // First, since it throws for an event that cannot be sent.
    this.owner?.emit('claude', event);
    this.#seq = event.seq;
    this.#events.push(event);
    if (body.type === 'check' && LOADING_TOOLS.includes(body.tool)) queueMicrotask(() => this.recheck());
    if (body.type === 'exit') this.session = undefined;
    return event;
  }

  async claim(client: Client, after: number, takeOver: boolean): Promise<Claim> {
    const owner = this.owner;
    const mayDrive =
      owner?.pairingId === client.pairingId && (client.fresh || this.session?.plan.options.profile !== 'full');
    const present = owner && !owner.gone.aborted && owner.pageId !== client.pageId;
    if (present && !(takeOver && mayDrive)) return { owned: false, by: owner.pairingId ? 'window' : 'script' };
    const holder = owner ? undefined : lock(this.#id, client.pairingId ? 'window' : 'script');
    if (holder) return { owned: false, by: holder };

    // A token alone does not get hold of a Full process that another window started.
    if (owner && !mayDrive && this.session) {
      await this.end('windowLost', 'Claude Code was stopped because the window that started it has closed.');
      return this.claim(client, after, takeOver);
    }
    if (present) owner.emit('conversation.lost', { conversation: this.#id });
    this.#handTo(client);
    this.#seq = Math.max(this.#seq, after);
    return {
      owned: true,
      session: this.session?.info ?? null,
      answering: this.session?.answering ?? false,
      events: this.#events.filter(({ seq }) => seq > after),
      waiting: this.session?.gate.held.waiting ?? [],
    };
  }

  #handTo(owner: Client | undefined): void {
    this.#tenure.abort();
    const { signal } = (this.#tenure = new AbortController());
    this.owner = owner;
    const release = (): void => void this.release('windowLost', WINDOW_LOST);
    const left = (): void => {
      if (!this.session) return release();
      const timer = setTimeout(release, DEADLINES.lostWindowMs);
      signal.addEventListener('abort', () => clearTimeout(timer));
    };
    if (owner?.gone.aborted) left();
    else owner?.gone.addEventListener('abort', left, { signal });
  }

  async release(reason: ExitReason, message: string): Promise<void> {
    const { signal } = this.#tenure;
    await this.end(reason, message);
    if (!this.owner || signal.aborted) return;
    this.#handTo(undefined);
    unlock(this.#id);
  }

  async end(reason: ExitReason, message: string): Promise<void> {
    this.#starting?.cancel.abort(new Failure('notRunning', message));
    await Promise.all([this.session?.end(reason, message), this.#starting?.done]);
  }

  async start(options: StartOptions, folder: string, claudePath: string | undefined): Promise<SessionInfo> {
    if (this.session?.ending || this.#starting?.cancel.signal.aborted) await this.end('ended', '');
    if (this.session || this.#starting) throw new Failure('busy', 'Claude Code is already running here.');
    const refusal = policyRefusal(options, options.spentUsd ?? 0);
    if (refusal) throw refusal;
    if (options.profile === 'full' && !this.owner?.fresh) {
      throw new Failure('needsFreshCode', 'Full starts only in a window that was opened by this run of the helper.');
    }
    const cancel = new AbortController();
    const started = Promise.all([locateClaude(claudePath), import('./session.ts')])
      .then(([claude, { Session }]) => {
        cancel.signal.throwIfAborted();
        const plan = planLaunch(claude, options, folder, budgetUsd(options));
        // Spawning runs the folder's hooks, so nothing may come between this check and the spawn.
        this.#confirmed = options.profile === 'full' ? confirmedFolder(folder, options.fingerprint) : undefined;
        this.session = new Session(plan, (body) => this.#emit(body));
        return this.session.ready;
      })
      .finally(() => {
        this.#starting = undefined;
        if (!this.session?.info) this.session = undefined;
      });
    this.#starting = { cancel, done: Promise.allSettled([started]) };
    return started;
  }

  /** Ends the process if the policy or the folder has changed under it, and gives the reason. */
  recheck(): Failure | undefined {
    if (!this.session) return undefined;
    const confirmed = this.#confirmed;
    const changed = confirmed ? changedFiles(confirmed, inspectFolder(confirmed.path)) : [];
    const names = changed.slice(0, 10).join(', ') + (changed.length > 10 ? ` and ${changed.length - 10} more` : '');
    const failure = changed.length
      ? new Failure('folderChanged', `Claude Code was stopped because ${names} changed. Start it again to confirm.`)
      : policyRefusal(this.session.plan.options, this.session.totalCostUsd);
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
