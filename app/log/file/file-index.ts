import { atom } from 'nanostores';
import type { ByteSource, ByteStat } from '../bytes.ts';
import type { Unpacked } from '../decode/unpack.ts';
import type { DetectedFormat } from '../formats/choice.ts';
import { detectFormat } from '../formats/detect.ts';
import type { RecordReader } from '../formats/format.ts';
import { createReader } from '../formats/reader.ts';
import { KIB } from '../limits.ts';
import type { LogState } from '../log.ts';
import type { FileSpec } from '../scan/tasks.ts';
import type { OpenOptions } from '../source.ts';
import { Answers, needsOf, type Needs } from './answers.ts';
import { cheapColumns } from './anticipation.ts';
import { Cancellation } from './cancellation.ts';
import { countRecords, type Engine } from './engine.ts';
import { changeSince, takeFingerprint, type Change, type Fingerprint } from './fingerprint.ts';
import { indexSegments } from './indexer.ts';
import { LOADING } from './pending-log.ts';
import type { Segment } from './segment.ts';
import { StoredIndex } from './stored-index.ts';
import { recordCount, surveyOf, totalsOf, usualNotices } from './survey.ts';

const POLL_MS = 80;
/** Each change of state makes the window ask its questions again, which slows the reading. */
const PUBLISH_MS = 400;
/** A format that was detected from less than this is detected again as the file grows. */
const SURE_BYTES = 16 * KIB;

let lastReadingId = 0;

export interface FileOptions extends OpenOptions {
  /** It is one of several: if it is empty or no log, that is a notice and not a failure. */
  dispensable: boolean;
}

/** What decides how records are read. */
function essenceOf({ plan, dataStart, times }: DetectedFormat): string {
  return JSON.stringify([plan, dataStart, times.dateOrder]);
}

/** One pass over a file from its first byte, continued as the file grows. */
class Reading {
  segments: readonly Segment[] = [];
  spec: FileSpec | undefined;
  reader: RecordReader | undefined;
  fingerprint: Fingerprint | undefined;
  notices: string[] = [];
  /** Whether a last record was left out because more of it may come. */
  held = false;
  /** Settles when there are records to show, or it is clear that there will be none. */
  begun!: Promise<void>;
  done!: Promise<void>;

  constructor(
    readonly source: ByteSource,
    readonly life: Cancellation,
  ) {}
}

/** The index of one file, kept true to the file as that grows, shrinks or is replaced. */
export class FileIndex {
  readonly state = atom<LogState>(LOADING);
  readonly answers: Answers;
  /** What the queries that wait for the index will need. */
  readonly awaited = new Set<Needs>();
  private reading: Reading;
  private following: boolean;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private catchingUp: Promise<void> = Promise.resolve();
  private lastChange: string | undefined;
  private unreachable: string | undefined;

  constructor(
    readonly engine: Engine,
    private readonly unpacked: Unpacked,
    private readonly options: FileOptions,
  ) {
    this.answers = new Answers(engine);
    this.following = options.follow ?? false;
    this.awaited.add(needsOf(...(options.prefetch ?? []).map((field) => ({ kind: 'field' as const, field }))));
    this.reading = this.startReading();
    engine.life.onEnd(() => clearTimeout(this.timer));
    if (this.following) this.schedulePoll();
  }

  get name(): string {
    return this.unpacked.file.name;
  }

  /** The segments read so far when `partial`, else all of them. */
  async segments(partial = false): Promise<readonly Segment[]> {
    for (;;) {
      const { reading } = this;
      try {
        await (partial ? reading.begun : reading.done);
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
    await this.look(reading);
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
      const { reading } = this;
      await reading.done.catch(() => undefined);
      try {
        await this.unpacked.catchUp?.();
        const seen = await this.look(reading);
        if (seen && (seen.change === 'grown' || (reading.held && !this.following))) await this.grow(reading, seen.stat);
      } catch (error) {
        // A file that was cut short meanwhile is found by the next look.
        if (!reading.life.ended) this.setUnreachable((error as Error).message);
      }
      await this.reading.done.catch(() => undefined);
    }));
  }

  /** Undefined when the reading is over, or the file cannot be reached. */
  private async look(reading: Reading): Promise<{ change: Change; stat: ByteStat } | undefined> {
    const { source, fingerprint } = reading;
    if (!fingerprint || reading.life.ended) return undefined;
    let seen: { change: Change; stat: ByteStat };
    try {
      const stat = await source.stat();
      seen = {
        stat,
        change: await changeSince(
          fingerprint,
          source,
          stat,
          this.following || reading.held || this.unpacked.dispose !== undefined,
        ),
      };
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
    const { spec, fingerprint, source } = reading;
    const unsure = spec && fingerprint!.size < SURE_BYTES && stat.size > fingerprint!.size;
    const failed = this.state.get().phase === 'failed';
    if (!spec || failed || (unsure && essenceOf(await this.detect(reading, stat)) !== essenceOf(spec.choice))) {
      return this.restart(reading, undefined);
    }
    await this.extend(reading, spec, await takeFingerprint(source, stat));
    this.publish({});
  }

  private restart(reading: Reading, notice: string | undefined): void {
    if (reading !== this.reading || this.engine.life.ended) return;
    const hadRecords = recordCount(reading.segments) > 0;
    this.lastChange = notice ?? this.lastChange;
    this.reading = this.startReading();
    reading.life.end();
    this.publish({ phase: 'loading', error: undefined, generation: this.state.get().generation + Number(hadRecords) });
  }

  private startReading(): Reading {
    const { platform, pool, cache, life } = this.engine;
    const reading = new Reading(platform.openBytes(this.unpacked.file.address), new Cancellation(life));
    reading.life.onEnd(() => {
      reading.source.close();
      if (!life.ended) for (const segment of reading.segments) cache.drop(segment);
      if (reading.spec) pool.forget(reading.spec.id);
    });
    const firstSegment = new Promise<void>((begin) => (reading.done = this.read(reading, begin)));
    reading.begun = Promise.race([firstSegment, reading.done]);
    reading.begun.catch(() => undefined);
    return reading;
  }

  private async read(reading: Reading, begin: () => void): Promise<void> {
    try {
      const stat = await reading.source.stat();
      this.engine.pool.expect(stat.size, this.engine.segmentBytes);
      reading.fingerprint = await takeFingerprint(reading.source, stat);
      const spec = await this.understand(reading, stat);
      if (spec) await this.index(reading, spec, reading.fingerprint, begin);
      reading.life.throwIfEnded();
      this.publish({ phase: 'ready' });
    } catch (error) {
      await this.look(reading);
      if (reading === this.reading) this.publish({ phase: 'failed', error: (error as Error).message });
      throw error;
    }
  }

  private detect({ source, life }: Reading, stat: ByteStat): Promise<DetectedFormat> {
    const { file, modifiedMs = stat.modifiedMs } = this.unpacked;
    const [dated, options] = [
      { ...stat, modifiedMs },
      { ...this.options, zone: file.zone ?? this.options.zone },
    ];
    if (!options.customFormats?.length) return detectFormat(source, dated, options);
    return this.engine.pool.run((api) => api.detect(file.address, dated, options), { life, mayRunAway: true });
  }

  /** Undefined when there is nothing to read, and that is no failure. */
  private async understand(reading: Reading, stat: ByteStat): Promise<FileSpec | undefined> {
    const { name, address, offsetMs = 0 } = this.unpacked.file;
    if (stat.size === 0 && (this.following || this.lastChange)) return undefined;
    try {
      if (stat.size === 0) throw new Error('The file is empty. Open another, or follow it to wait for records.');
      const choice = await this.detect(reading, stat);
      reading.reader = await createReader(choice);
      reading.life.throwIfEnded();
      return (reading.spec = {
        id: ++lastReadingId,
        name,
        address: (this.following && reading.source.pin?.()) || address,
        choice,
        offsetMs,
        extract: this.options.extract ?? [],
      });
    } catch (error) {
      const { message } = error as Error;
      if (!this.options.dispensable) throw new Error(`${name}: ${message}`, { cause: error });
      reading.notices = [`${name} was left out. ${message}`];
      return undefined;
    }
  }

  private async index(reading: Reading, file: FileSpec, fingerprint: Fingerprint, begin: () => void): Promise<void> {
    const { following, engine, unpacked } = this;
    const lasts = !following && !unpacked.dispose && !fingerprint.temporary;
    const stored = lasts ? StoredIndex.of(engine.platform.indexes, file, fingerprint) : undefined;
    const segments = await stored?.load();
    if (segments) return this.anticipate(reading, segments[0]).then(() => this.settle(reading, segments, fingerprint));
    await this.extend(reading, file, fingerprint, begin);
    if (stored && !reading.held) engine.saving.push(stored.save(reading.segments));
  }

  private async anticipate({ source, reader, fingerprint }: Reading, segment: Segment | undefined): Promise<void> {
    if (!this.options.interactive || !segment) return;
    this.answers.cheap = await cheapColumns(source, reader!, segment, fingerprint!.size);
  }

  private settle(reading: Reading, segments: Segment[], fingerprint: Fingerprint): void {
    const survey = surveyOf(segments);
    countRecords(this.engine, this.name, survey.records);
    Object.assign(reading, {
      segments,
      fingerprint,
      notices: reading.reader?.notices?.(survey) ?? usualNotices(survey),
    });
  }

  /** Reads up to this size. The last segment is read again, since its last record may have gone on. */
  private async extend(reading: Reading, file: FileSpec, fingerprint: Fingerprint, begin?: () => void): Promise<void> {
    this.engine.pool.expect(fingerprint.size, this.engine.segmentBytes);
    const last = reading.segments.at(-1);
    const segments = reading.segments.slice(0, -1);
    const from = last?.index.from ?? file.choice.dataStart;
    reading.held = this.following;
    const holdFrom = reading.held
      ? Math.max(from, last ? last.index.bounds.origin + last.index.bounds.lastEnd : 0)
      : undefined;
    const wanted = (): Needs => new Map([...this.awaited, this.answers.cheap].flatMap((needs) => [...needs]));
    const stretch = { file, from, base: last?.base ?? 0, fileSize: fingerprint.size, holdFrom, wanted };

    let publishedAt = -Infinity;
    for await (const segment of indexSegments(this.engine, this.answers, stretch, reading.life)) {
      segments.push(segment);
      if (!begin) continue;
      reading.segments = segments;
      begin();
      if (segments.length === 1) await this.anticipate(reading, segment);
      if (performance.now() - publishedAt < PUBLISH_MS) continue;
      this.publish({ readBytes: segment.index.next });
      publishedAt = performance.now();
    }
    this.settle(reading, segments, fingerprint);
    if (last) this.engine.cache.drop(last);
  }

  private publish(change: Partial<LogState>): void {
    const { segments, spec, fingerprint, notices } = this.reading;
    const before = this.state.get();
    const totals = totalsOf(segments);
    const [format, totalBytes] = [spec?.choice.name ?? '', fingerprint?.size ?? 0];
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
      notices: [this.unreachable, this.lastChange, this.unpacked.notices, spec?.choice.notices, notices].flatMap(
        (notice) => notice ?? [],
      ),
      ...change,
    };
    this.state.set(next.phase === 'ready' ? { ...next, readBytes: totalBytes } : next);
  }
}
