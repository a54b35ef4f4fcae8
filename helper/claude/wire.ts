import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import * as z from 'zod';
import { describeFailure } from '../../protocol/failure.ts';
import { distFolder, stateFolder } from '../install/folders.ts';
import { killTree } from './process-tree.ts';
import type { Plan } from './profile.ts';

const STDERR_CHARACTERS = 2000;
const DRAIN_MS = 1000;

const anyFrame = z.looseObject({ type: z.string(), subtype: z.string().optional() });
export type Frame = z.infer<typeof anyFrame>;

const controlRequest = z.looseObject({ subtype: z.string() });
export type ControlRequest = z.infer<typeof controlRequest>;

const controlFrame = z.discriminatedUnion('type', [
  z.object({ type: z.literal('control_request'), request_id: z.string(), request: z.unknown() }),
  z.object({ type: z.literal('control_cancel_request'), request_id: z.string() }),
  z.object({
    type: z.literal('control_response'),
    response: z.object({ request_id: z.string(), response: z.unknown().optional(), error: z.string().optional() }),
  }),
]);

export interface WireListener {
  /** May throw for a frame that it cannot read. */
  onFrame(frame: Frame): void;
  onUnreadable(kind: string): void;
  /** Gives the response. `withdrawn` fires if Claude Code no longer wants one. */
  onRequest(request: ControlRequest, withdrawn: AbortSignal): Promise<unknown>;
}

/** One supervised `claude`, spoken to in JSON lines. */
export class Wire {
  /** Gives its last words on stderr, once none of its tree is left and all of its output has been heard. */
  readonly closed: Promise<string>;
  readonly #supervisor: ChildProcessWithoutNullStreams;
  readonly #listener: WireListener;
  readonly #ours = new Map<string, (error: string | undefined, response?: unknown) => void>();
  readonly #theirs = new Map<string, AbortController>();

  constructor({ claude, folder, args, settings, env }: Plan, listener: WireListener) {
    this.#listener = listener;
    const mark = randomUUID();
    const settingsPath = join(stateFolder('sessions'), `${mark}.json`);
    writeFileSync(settingsPath, JSON.stringify(settings), { mode: 0o600 });
    const supervisor = [join(distFolder, 'cli', 'supervisor.js'), mark, folder, settingsPath];
    // Detached, so that a signal to the helper's whole process group leaves the supervisor to clean up.
    this.#supervisor = spawn(process.execPath, [...supervisor, ...claude.command, ...args], {
      env,
      stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
      detached: true,
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams;

    let stderr = '';
    this.#supervisor.stderr
      .setEncoding('utf8')
      .on('data', (chunk: string) => (stderr = (stderr + chunk).slice(-STDERR_CHARACTERS)));
    this.#supervisor.stdin.on('error', () => this.end());
    const lines = createInterface({ input: this.#supervisor.stdout }).on('line', (line) => this.#receive(line));
    const drained = Promise.allSettled([once(lines, 'close'), once(this.#supervisor.stderr, 'close')]);

    this.closed = Promise.allSettled([once(this.#supervisor, 'exit')]).then(async () => {
      if (this.#supervisor.signalCode) killTree(mark);
      await Promise.race([drained, delay(DRAIN_MS, undefined, { ref: false })]);
      lines.close();
      rmSync(settingsPath, { force: true });
      for (const settle of this.#ours.values()) settle('Claude Code has ended.');
      // A hook's output is never passed on, and Claude Code prints that of one that fails.
      return stderr.replace(/^.*\bhook\b[^]*/im, '').trim();
    });
  }

  #receive(line: string): void {
    let frame: Frame | undefined;
    try {
      frame = anyFrame.parse(JSON.parse(line));
      if (frame.type.startsWith('control_')) this.#control(controlFrame.parse(frame));
      else this.#listener.onFrame(frame);
    } catch {
      this.#listener.onUnreadable(frame ? [frame.type, frame.subtype].filter(Boolean).join('/') : 'not a frame');
    }
  }

  #control(frame: z.infer<typeof controlFrame>): void {
    if (frame.type === 'control_response') {
      return this.#ours.get(frame.response.request_id)?.(frame.response.error, frame.response.response);
    }
    const { request_id } = frame;
    if (frame.type === 'control_cancel_request') return this.#theirs.get(request_id)?.abort();
    const withdrawn = new AbortController();
    this.#theirs.set(request_id, withdrawn);
    void controlRequest
      .parseAsync(frame.request)
      .then((request) => this.#listener.onRequest(request, withdrawn.signal))
      .then((response) => ({ subtype: 'success', request_id, response }))
      .catch((error: unknown) => ({ subtype: 'error', request_id, error: describeFailure(error).message }))
      .then((response) => {
        this.#theirs.delete(request_id);
        if (!withdrawn.signal.aborted) this.send({ type: 'control_response', response });
      });
  }

  send(frame: object): void {
    this.#supervisor.stdin.write(`${JSON.stringify(frame)}\n`);
  }

  request(request: ControlRequest): Promise<unknown> {
    const request_id = randomUUID();
    return new Promise((resolve, reject) => {
      this.#ours.set(request_id, (error, response) => {
        this.#ours.delete(request_id);
        if (error === undefined) resolve(response);
        else reject(new Error(error));
      });
      this.send({ type: 'control_request', request_id, request });
    });
  }

  end(): void {
    if (this.#supervisor.connected) this.#supervisor.disconnect();
  }
}
