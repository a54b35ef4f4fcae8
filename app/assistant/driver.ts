import type { ToolResult } from '../../protocol/tools.ts';
import type { Outgoing } from './conversation/saved.ts';

/** Holds calls until the window has decided on them, and keeps their deadlines. */
export interface CallHolder {
  /** Starts the countdown. Null when the call no longer waits. */
  showing(requestId: string): Promise<{ expiresAt: number } | null>;
  /** False when the call no longer waits. */
  decide(requestId: string, decision: 'pass' | 'allow' | 'deny', message?: string): Promise<boolean>;
  answer(requestId: string, result: ToolResult): Promise<unknown>;
}

/** Whoever makes the calls: Claude Code behind the helper, the Messages API, or an external client. */
export interface Driver extends CallHolder {
  send(messageId: string, outgoing: Outgoing): Promise<unknown>;
  stop(): Promise<unknown>;
  end(): Promise<unknown>;
}
