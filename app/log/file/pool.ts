import { wrap } from 'comlink';
import { RUNAWAY_MS } from '../limits.ts';
import type { LogPlatform, WorkerHandle } from '../platform.ts';
import type { ScanApi } from '../scan/serve.ts';
import type { Cancellation } from './cancellation.ts';

export interface JobOptions {
  life: Cancellation;
  /** Someone is looking at the screen for it: it goes ahead of scans. */
  urgent?: boolean;
  /** It runs a user's regular expression, which only ending its worker can stop. */
  mayRunAway?: boolean;
  /** Where it starts to read, which decides its worker when workers keep their bytes. */
  place?: { fileId: number; byteOffset: number };
}

interface Job extends JobOptions {
  call: (api: ScanApi) => Promise<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
  crashes: number;
}

interface Lane {
  /** Absent for this thread's own. */
  handle?: WorkerHandle;
  call(work: Job['call']): Promise<unknown>;
  running: Set<Job>;
  /** Set from when a job is cancelled. */
  deadline?: ReturnType<typeof setTimeout>;
  /** Set while a job that may run away is in the lane, and started again when any job ends. */
  watchdog?: ReturnType<typeof setTimeout>;
}

/** A worker has its next jobs at hand, so that it never waits for this thread. */
const JOBS_PER_WORKER = 3;
const RUNAWAY_GRACE_MS = 250;

export class RunawayError extends Error {
  constructor(limitMs: number) {
    super(
      `A regular expression ran for over ${limitMs / 1000} s on one part of the log, the limit. ` +
        'Simplify it: nested repeats such as (a+)+ can take for ever.',
    );
  }
}

/** The workers of one log. One that crashes, or is stuck in a cancelled job, is replaced and its other jobs run again. */
export class Pool {
  jobsDone = 0;
  /** By slot. The one after the workers' is this thread's, where the platform lets it scan. */
  private readonly lanes: (Lane | undefined)[] = [];
  private readonly ownSlot: number;
  private queue: Job[] = [];
  private expectedBytes = 0;
  private closed = false;

  constructor(private readonly platform: LogPlatform) {
    this.ownSlot = platform.workerCount;
  }

  /** How many jobs keep every worker busy while results are taken in order. */
  get lookahead(): number {
    return this.platform.workerCount * JOBS_PER_WORKER * 4;
  }

  /** Starts as many workers as a log of this size can use. */
  expect(byteCount: number, segmentBytes: number): void {
    this.expectedBytes = Math.max(this.expectedBytes, byteCount);
    if (this.closed) return;
    for (const slot of this.slotsFor(false).slice(0, Math.ceil(byteCount / segmentBytes))) this.laneAt(slot);
  }

  async run<T>(call: (api: ScanApi) => Promise<T>, options: JobOptions): Promise<T> {
    options.life.throwIfEnded();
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
    for (const lane of this.lanes) lane?.call((api) => api.forget(fileId)).catch(() => undefined);
  }

  /** Call it after the jobs have been cancelled. */
  close(): void {
    this.closed = true;
    for (const lane of this.lanes.splice(0)) {
      clearTimeout(lane?.deadline);
      clearTimeout(lane?.watchdog);
      lane?.handle?.terminate();
    }
  }

  private slotsFor(mayRunAway = false): number[] {
    const { inline, workerCount } = this.platform;
    const workers = Array.from({ length: workerCount }, (_, slot) => slot);
    if (!inline) return workers;
    if (this.expectedBytes <= inline.maxBytes) return mayRunAway ? workers.slice(0, 2) : [this.ownSlot];
    return mayRunAway ? workers : [...workers.slice(0, -1), this.ownSlot];
  }

  private laneAt(slot: number): Lane {
    return (this.lanes[slot] ??= slot === this.ownSlot ? this.startOwn() : this.startWorker(slot));
  }

  private startOwn(): Lane {
    const inline = this.platform.inline!;
    const scanner = import('../scan/scanner.ts').then(({ Scanner }) => new Scanner(inline.host));
    // Between two jobs, the workers' results are taken and their next jobs handed out.
    return { call: async (work) => work(await inline.nextTask().then(() => scanner)), running: new Set() };
  }

  private startWorker(slot: number): Lane {
    const handle = this.platform.startWorker((cause) => this.replace(slot, lane, cause));
    const api = wrap<ScanApi>(handle.endpoint);
    const lane: Lane = { handle, call: (work) => work(api), running: new Set() };
    handle.setBusy?.(false);
    return lane;
  }

  private slotFor({ place, urgent, mayRunAway }: Job): number | undefined {
    const slots = this.slotsFor(mayRunAway);
    // A worker that has yet to be started comes after an idle one.
    const load = (slot: number): number =>
      (this.lanes[slot]?.running.size ?? 0.5) / (slot === this.ownSlot ? 1 : JOBS_PER_WORKER);
    const best =
      place && this.platform.keeperOf
        ? slots[(place.fileId + this.platform.keeperOf(place.byteOffset)) % slots.length]!
        : slots.reduce((least, slot) => (load(slot) <= load(least) ? slot : least));
    if (urgent) return slots.includes(this.ownSlot) ? this.ownSlot : best;
    return load(best) < 1 ? best : undefined;
  }

  private dispatch(): void {
    this.queue = this.queue.filter((job) => {
      const slot = this.slotFor(job);
      if (slot !== undefined) void this.perform(this.laneAt(slot), job);
      return slot === undefined;
    });
  }

  private async perform(lane: Lane, job: Job): Promise<void> {
    lane.running.add(job);
    lane.handle?.setBusy?.(true);
    if (lane.watchdog === undefined) this.watch(lane);
    try {
      job.resolve(await lane.call(job.call).finally(() => this.jobsDone++));
    } catch (error) {
      job.reject(error);
    }
    lane.running.delete(job);
    this.watch(lane);
    lane.handle?.setBusy?.(lane.running.size > 0);
    this.dispatch();
  }

  private watch(lane: Lane): void {
    clearTimeout(lane.watchdog);
    lane.watchdog = undefined;
    const suspect = [...lane.running].find(({ mayRunAway }) => mayRunAway);
    if (!suspect || !this.lanes.includes(lane)) return;
    const { runawayMs = RUNAWAY_MS } = this.platform;
    lane.watchdog = setTimeout(() => {
      lane.running.delete(suspect);
      suspect.reject(new RunawayError(runawayMs));
      this.replace(this.lanes.indexOf(lane), lane);
    }, runawayMs);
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
    clearTimeout(lane.watchdog);
    lane.handle?.terminate();
    const again = [...lane.running].filter((job) => {
      if (crash === undefined || job.crashes++ === 0) return !job.life.ended;
      job.reject(new Error(`A worker that reads the log stopped twice (${crash}). Free some memory and try again.`));
      return false;
    });
    this.queue.unshift(...again);
    this.dispatch();
  }
}
