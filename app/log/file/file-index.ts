import { atom } from 'nanostores';
import type { ByteStat } from '../bytes.ts';
import type { Unpacked } from '../decode/unpack.ts';
import type { LogState } from '../log.ts';
import { Answers, type Needs } from './answers.ts';
import type { Engine } from './engine.ts';
import { changeSince, type Change } from './fingerprint.ts';
import { ColoursFound } from './indexer.ts';
import { LOADING } from './pending-log.ts';
import { Reading, type FileOptions, type Owner } from './reading.ts';
import type { Segment } from './segment.ts';
import { recordCount, totalsOf } from './survey.ts';

const POLL_MS = 80;
/** Each change of state makes the window ask its questions again, which slows the reading. */
const PUBLISH_MS = 400;

/** The index of one file, kept true to the file as that grows, shrinks or is replaced. */
export class FileIndex implements Owner {
  readonly state = atom<LogState>(LOADING);
  readonly answers: Answers;
  readonly awaited = new Set<Needs>();
  following: boolean;
  private reading!: Reading;
  /** Settles when the reading has records to show, or it is clear that there will be none. */
  private begun!: Promise<void>;
  private done!: Promise<void>;
  /** How many records were known from the reading that this one took over from. None is shown until it has them all. */
  private inherited = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private catchingUp: Promise<void> = Promise.resolve();
  private lastChange: string | undefined;
  /** It also vouches for answers that come soon after it, if nothing was read for them meanwhile. */
  private lastCheck: { done: Promise<unknown>; jobsDone: number; goodUntilMs: number } | undefined;
  private unreachable: string | undefined;

  constructor(
    readonly engine: Engine,
    unpacked: Unpacked,
    readonly options: FileOptions,
  ) {
    this.answers = new Answers(engine);
    this.following = options.follow ?? false;
    this.startReading(unpacked);
    engine.life.onEnd(() => clearTimeout(this.timer));
    if (this.following) this.schedulePoll();
  }

  get name(): string {
    return this.reading.unpacked.file.name;
  }

  /** The segments read so far when `partial`, else all of them. */
  async segments(partial = false): Promise<readonly Segment[]> {
    for (;;) {
      const { reading } = this;
      try {
        await (partial ? this.begun : this.done);
      } catch (error) {
        if (reading === this.reading) throw error;
      }
      if (reading === this.reading) return reading.segments;
    }
  }

  /** Says whether the file still holds the bytes of these segments, and starts to read it afresh if it does not. */
  async stillHolds(segments: readonly Segment[]): Promise<boolean> {
    const { reading } = this;
    if (segments.length > 0 && segments[0]!.file !== reading.spec) return false;
    const { pool, platform } = this.engine;
    const { lastCheck } = this;
    const isGood = lastCheck?.jobsDone === pool.jobsDone && performance.now() < lastCheck.goodUntilMs;
    if (!isGood) {
      const goodUntilMs = performance.now() + (platform.checkLastsMs ?? 0);
      this.lastCheck = { done: this.look(reading), jobsDone: pool.jobsDone, goodUntilMs };
    }
    await this.lastCheck!.done;
    return reading === this.reading;
  }

  async follow(on: boolean): Promise<void> {
    if (on === this.following) return;
    this.following = on;
    clearTimeout(this.timer);
    this.publish({});
    await this.catchUp();
    if (on) this.schedulePoll();
  }

  private schedulePoll(): void {
    clearTimeout(this.timer);
    if (!this.following || this.engine.life.ended) return;
    this.timer = setTimeout(() => void this.catchUp().then(() => this.schedulePoll()), POLL_MS);
  }

  private catchUp(): Promise<void> {
    return (this.catchingUp = this.catchingUp.then(async () => {
      await this.segments().catch(() => undefined);
      const { reading } = this;
      try {
        await reading.unpacked.catchUp?.();
        const seen = await this.look(reading);
        if (seen && (seen.change === 'grown' || (reading.held && !this.following))) await this.grow(reading, seen.stat);
      } catch (error) {
        // A file that was cut short meanwhile is found by the next look.
        if (!reading.life.ended) this.setUnreachable((error as Error).message);
      }
      await this.segments().catch(() => undefined);
    }));
  }

  /** Undefined when the reading is over, or the file cannot be reached. */
  private async look(reading: Reading): Promise<{ change: Change; stat: ByteStat } | undefined> {
    const { source, fingerprint } = reading;
    if (!fingerprint || reading.life.ended) return undefined;
    let seen: { change: Change; stat: ByteStat };
    try {
      const stat = await source.stat();
      const appendOnly = this.following || reading.held || reading.unpacked.dispose !== undefined;
      seen = { stat, change: await changeSince(fingerprint, source, stat, appendOnly) };
    } catch (error) {
      if (!reading.life.ended) this.setUnreachable(`${(error as Error).message} What was read before is still shown.`);
      return undefined;
    }
    this.setUnreachable(undefined);
    if (seen.change === 'none' || seen.change === 'grown') return seen;
    this.restart(
      reading,
      fingerprint.size > 0 ? `${this.name} was ${seen.change}, and has been read afresh.` : undefined,
    );
    return undefined;
  }

  private setUnreachable(notice: string | undefined): void {
    if (notice === this.unreachable) return;
    this.unreachable = notice;
    this.publish({});
  }

  private async grow(reading: Reading, stat: ByteStat): Promise<void> {
    const failed = this.state.get().phase === 'failed';
    try {
      if (!failed && (await reading.grow(stat))) this.publish({});
      else this.restart(reading, undefined);
    } catch (error) {
      if (!(error instanceof ColoursFound)) throw error;
      await this.removeColours(reading);
    }
  }

  private restart(reading: Reading, notice: string | undefined): void {
    if (reading !== this.reading || this.engine.life.ended) return;
    const { records, generation } = this.state.get();
    const hadRecords = records > 0 || recordCount(reading.segments) > 0;
    this.lastChange = notice ?? this.lastChange;
    this.inherited = 0;
    this.startReading(reading.unpacked);
    reading.life.end();
    this.publish({ phase: 'loading', error: undefined, generation: generation + Number(hadRecords) });
  }

  /** Goes on from a copy without colour codes. The records so far had none, so their indexes keep their meaning. */
  private async removeColours(reading: Reading): Promise<void> {
    const { life, saving } = this.engine;
    const stopping = new AbortController();
    reading.life.onEnd(() => stopping.abort());
    const copying = reading.unpacked.withoutColours!(stopping.signal);
    // Closing waits for the copy to be deleted, whether or not it was finished.
    life.onEnd(() => saving.push(copying.then((plain) => plain.dispose?.()).catch(() => undefined)));
    const plain = await copying;
    if (reading.life.ended) return;
    this.inherited = recordCount(reading.segments);
    this.startReading({
      ...reading.unpacked,
      ...plain,
      file: { ...reading.unpacked.file, address: plain.file.address },
    });
    reading.life.end();
  }

  private startReading(unpacked: Unpacked): void {
    const reading = (this.reading = new Reading(this, unpacked));
    const firstSegment = new Promise<void>((begin) => (this.done = this.read(reading, begin)));
    this.begun = Promise.race([firstSegment, this.done]);
    this.begun.catch(() => undefined);
  }

  private async read(reading: Reading, begin: () => void): Promise<void> {
    let publishedAt = -Infinity;
    let later: ReturnType<typeof setTimeout> | undefined;
    const onSegment = (readBytes: number): void => {
      if (reading !== this.reading || recordCount(reading.segments) < this.inherited) return;
      begin();
      clearTimeout(later);
      const waitMs = publishedAt + PUBLISH_MS - performance.now();
      // A reading that stalls still shows how far it came.
      if (waitMs > 0) return void (later = setTimeout(() => onSegment(readBytes), waitMs));
      this.publish({ readBytes });
      publishedAt = performance.now();
    };
    try {
      await reading.read(this.following || this.lastChange !== undefined, onSegment).catch((error: unknown) => {
        if (!(error instanceof ColoursFound)) throw error;
        return this.removeColours(reading);
      });
      if (reading === this.reading) this.publish({ phase: 'ready' });
    } catch (error) {
      await this.look(reading);
      if (reading === this.reading) this.publish({ phase: 'failed', error: (error as Error).message });
      throw error;
    } finally {
      clearTimeout(later);
    }
  }

  private publish(change: Partial<LogState>): void {
    const { segments, spec, fingerprint, unpacked } = this.reading;
    const before = this.state.get();
    const totals = totalsOf(segments);
    if (totals.records < this.inherited && change.phase === undefined) return;
    const [format, totalBytes] = [spec?.choice.name ?? '', fingerprint?.size ?? 0];
    const notices = [
      this.unreachable,
      this.lastChange,
      unpacked.notices,
      spec?.choice.notices,
      this.reading.notices,
    ].flatMap((notice) => notice ?? []);
    const next: LogState = {
      ...before,
      ...totals,
      format,
      totalBytes,
      files: [
        { name: this.name, format, bytes: totalBytes, records: totals.records, assumedZone: spec?.choice.assumedZone },
      ],
      following: this.following,
      revision: before.revision + Number(totals.records !== before.records || totalBytes !== before.totalBytes),
      notices: notices.map((notice) => (typeof notice === 'string' ? notice : notice.remark)),
      remarks: notices.flatMap((notice) => (typeof notice === 'string' ? [] : notice.remark)),
      ...change,
    };
    if (next.phase !== 'loading' && change.phase) this.inherited = 0;
    this.state.set(next.phase === 'ready' ? { ...next, readBytes: totalBytes } : next);
  }
}
