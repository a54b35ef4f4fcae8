import { wrap } from 'comlink';
import type { LogPlatform, WorkerHandle } from '../platform.ts';
import type { ScanApi } from '../scan/serve.ts';
import type { Cancellation } from './cancellation.ts';

export interface JobOptions {
  life: Cancellation;
  /** Someone is looking at the screen for it: it goes ahead of scans. */
  urgent?: boolean;
  /** It runs a user's regular expression, which only ending its worker can stop. */
  mayRunAway?: boolean;
  /** Which worker should get it, when workers keep their bytes. */
  affinity?: number;
}

interface Job extends JobOptions {
  call(api: ScanApi): Promise<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
  crashes: number;
}

interface Lane {
  handle: WorkerHandle;
  api: ScanApi;
  running: Set<Job>;
  deadline?: ReturnType<typeof setTimeout>;
}

/** A worker has its next jobs at hand, so that it never waits for this thread. */
const JOBS_PER_WORKER = 3;
const RUNAWAY_GRACE_MS = 250;

/** The workers of one log. One that crashes, or is stuck in a cancelled job, is replaced and its other jobs run again. */
export class Pool {
  private readonly lanes: (Lane | undefined)[];
  private queue: Job[] = [];
  private inline: Promise<ScanApi> | undefined;
  private expectedBytes = 0;
  private closed = false;

  constructor(private readonly platform: LogPlatform) {
    this.lanes = Array.from({ length: platform.workerCount }, () => undefined);
  }

  /** How many jobs keep every worker busy while results are taken in order. */
  get lookahead(): number {
    return this.lanes.length * JOBS_PER_WORKER * 2;
  }

  private get isSmall(): boolean {
    return this.expectedBytes <= (this.platform.inline?.maxBytes ?? -1);
  }

  /** Starts as many workers as a log of this size can use. */
  expect(byteCount: number, segmentBytes: number): void {
    this.expectedBytes = Math.max(this.expectedBytes, byteCount);
    if (this.isSmall || this.closed) return;
    const wanted = Math.min(this.lanes.length, Math.max(1, Math.ceil(byteCount / segmentBytes)));
    for (let slot = 0; slot < wanted; slot++) this.lanes[slot] ??= this.start(slot);
  }

  async run<T>(call: (api: ScanApi) => Promise<T>, options: JobOptions): Promise<T> {
    options.life.throwIfEnded();
    const { inline } = this.platform;
    if (inline && this.isSmall && !options.mayRunAway) {
      this.inline ??= import('../scan/scanner.ts').then(({ Scanner }) => new Scanner(inline.host));
      return call(await this.inline);
    }
    let release = (): void => {};
    try {
      return (await new Promise((resolve, reject) => {
        const job: Job = { ...options, call, resolve, reject, crashes: 0 };
        release = job.life.onEnd(() => this.cancel(job));
        if (job.urgent) this.queue.unshift(job);
        else this.queue.push(job);
        this.dispatch();
      })) as T;
    } finally {
      release();
    }
  }

  /** Lets every scanner close this file. */
  forget(fileId: number): void {
    this.inline?.then((scanner) => scanner.forget(fileId)).catch(() => undefined);
    for (const lane of this.lanes) lane?.api.forget(fileId).catch(() => undefined);
  }

  /** Call it after the jobs have been cancelled. */
  close(): void {
    this.closed = true;
    for (const lane of this.lanes) {
      clearTimeout(lane?.deadline);
      lane?.handle.terminate();
    }
    this.lanes.fill(undefined);
  }

  private start(slot: number): Lane {
    const handle = this.platform.startWorker((cause) => this.replace(slot, lane, cause));
    const lane: Lane = { handle, api: wrap<ScanApi>(handle.endpoint), running: new Set() };
    handle.setBusy?.(false);
    return lane;
  }

  private slotFor({ affinity, urgent }: Job): number | undefined {
    const load = (slot: number): number => this.lanes[slot]?.running.size ?? 0.5;
    let best = 0;
    for (let slot = 1; slot < this.lanes.length; slot++) if (load(slot) < load(best)) best = slot;
    if (affinity !== undefined && this.platform.workersKeepBytes) best = affinity % this.lanes.length;
    return urgent || load(best) < JOBS_PER_WORKER ? best : undefined;
  }

  private dispatch(): void {
    this.queue = this.queue.filter((job) => {
      const slot = this.slotFor(job);
      if (slot !== undefined) void this.perform((this.lanes[slot] ??= this.start(slot)), job);
      return slot === undefined;
    });
  }

  private async perform(lane: Lane, job: Job): Promise<void> {
    lane.running.add(job);
    lane.handle.setBusy?.(true);
    try {
      job.resolve(await job.call(lane.api));
    } catch (error) {
      job.reject(error);
    }
    lane.running.delete(job);
    lane.handle.setBusy?.(lane.running.size > 0);
    this.dispatch();
  }

  private cancel(job: Job): void {
    job.reject(job.life.reason);
    this.queue = this.queue.filter((other) => other !== job);
    const slot = this.lanes.findIndex((lane) => lane?.running.has(job));
    const lane = this.lanes[slot];
    if (!lane || !job.mayRunAway) return;
    lane.deadline ??= setTimeout(() => {
      lane.deadline = undefined;
      if ([...lane.running].some(({ life }) => life.ended)) this.replace(slot, lane);
    }, RUNAWAY_GRACE_MS);
  }

  private replace(slot: number, lane: Lane, crash?: string): void {
    if (this.lanes[slot] !== lane) return;
    this.lanes[slot] = undefined;
    lane.handle.terminate();
    const again = [...lane.running].filter((job) => {
      if (crash === undefined || job.crashes++ === 0) return !job.life.ended;
      job.reject(new Error(`A worker that reads the log stopped twice (${crash}). Free some memory and try again.`));
      return false;
    });
    this.queue.unshift(...again);
    this.dispatch();
  }
}
