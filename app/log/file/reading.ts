import { Failure } from '../../../protocol/failure.ts';
import type { ByteSource, ByteStat } from '../bytes.ts';
import type { Unpacked } from '../decode/unpack.ts';
import type { DetectedFormat } from '../formats/choice.ts';
import { detectFormat } from '../formats/detect.ts';
import type { RecordReader } from '../formats/format.ts';
import { createReader } from '../formats/reader.ts';
import { KIB } from '../limits.ts';
import type { Notice } from '../log.ts';
import type { FileSpec } from '../scan/tasks.ts';
import type { OpenOptions } from '../source.ts';
import { isUsageError } from '../usage-error.ts';
import type { Answers, Needs } from './answers.ts';
import { cheapColumns } from './anticipation.ts';
import { Cancellation } from './cancellation.ts';
import { countRecords, type Engine } from './engine.ts';
import { takeFingerprint, type Fingerprint } from './fingerprint.ts';
import { indexSegments } from './indexer.ts';
import type { Segment } from './segment.ts';
import { StoredIndex } from './stored-index.ts';
import { surveyOf, usualNotices } from './survey.ts';

/** A format that was detected from less than this is detected again as the file grows. */
const SURE_BYTES = 16 * KIB;

let lastReadingId = 0;

export interface FileOptions extends OpenOptions {
  /** It is one of several: if it is empty or no log, that is a notice and not a failure. */
  dispensable: boolean;
}

/** What outlasts any one reading of a file. */
export interface Owner {
  readonly engine: Engine;
  readonly options: FileOptions;
  readonly answers: Answers;
  /** What the queries that wait for the index will need. */
  readonly awaited: ReadonlySet<Needs>;
  readonly following: boolean;
}

/** What decides how records are read. */
function essenceOf({ plan, dataStart, times }: DetectedFormat): string {
  return JSON.stringify([plan, dataStart, times.dateOrder]);
}

/** One pass over a file from its first byte, continued as the file grows. */
export class Reading {
  readonly source: ByteSource;
  readonly life: Cancellation;
  segments: readonly Segment[] = [];
  spec: FileSpec | undefined;
  fingerprint: Fingerprint | undefined;
  notices: Notice[] = [];
  /** Whether a last record was left out because more of it may come. */
  held = false;
  private reader: RecordReader | undefined;

  constructor(
    private readonly owner: Owner,
    readonly unpacked: Unpacked,
  ) {
    const { platform, pool, cache, life } = owner.engine;
    this.source = platform.openBytes(unpacked.file.address);
    this.life = new Cancellation(life);
    this.life.onEnd(() => {
      this.source.close();
      if (!life.ended) for (const segment of this.segments) cache.drop(segment);
      if (this.spec) pool.forget(this.spec.id);
    });
  }

  /** Reads the file as it stands. `onSegment` hears how far each new segment reaches. */
  async read(mayBeEmpty: boolean, onSegment: (readBytes: number) => void): Promise<void> {
    const { engine } = this.owner;
    const stat = await this.source.stat();
    engine.pool.expect(stat.size, engine.segmentBytes);
    const fingerprint = (this.fingerprint = await takeFingerprint(this.source, stat));
    const spec = stat.size === 0 && mayBeEmpty ? undefined : await this.understand(stat);
    if (spec) await this.index(spec, fingerprint, onSegment);
    this.life.throwIfEnded();
  }

  /** Reads what has been appended. False when that changes how the file is understood, so that it must start afresh. */
  async grow(stat: ByteStat): Promise<boolean> {
    const { spec, fingerprint } = this;
    if (!spec) return false;
    const unsure = fingerprint!.size < SURE_BYTES && stat.size > fingerprint!.size;
    if (unsure && essenceOf(await this.detect(stat)) !== essenceOf(spec.choice)) return false;
    await this.extend(spec, await takeFingerprint(this.source, stat));
    return true;
  }

  private detect(stat: ByteStat): Promise<DetectedFormat> {
    const { file, modifiedMs = stat.modifiedMs } = this.unpacked;
    const dated = { ...stat, modifiedMs };
    const options = { ...this.owner.options, zone: file.zone ?? this.owner.options.zone, inferred: file.inferred };
    if (!options.customFormats?.length) return detectFormat(this.source, dated, options);
    const { pool } = this.owner.engine;
    return pool.run((api) => api.detect(file.address, dated, options), { life: this.life, mayRunAway: true });
  }

  /** Undefined when the file is left out. */
  private async understand(stat: ByteStat): Promise<FileSpec | undefined> {
    const { options, following } = this.owner;
    const { name, address, offsetMs = 0 } = this.unpacked.file;
    try {
      if (stat.size === 0) throw new Error('The file is empty. Open another, or follow it to wait for records.');
      const choice = await this.detect(stat);
      this.reader = await createReader(choice);
      this.life.throwIfEnded();
      return (this.spec = {
        id: ++lastReadingId,
        name,
        address: (following && this.source.pin?.()) || address,
        choice,
        offsetMs,
        extract: options.extract ?? [],
        seeksColours: this.unpacked.withoutColours !== undefined,
      });
    } catch (error) {
      if (isUsageError(error)) throw error;
      const { message } = error as Error;
      if (options.dispensable) {
        this.notices = [`${name} was left out. ${message}`];
        return undefined;
      }
      const named = `${name}: ${message}`;
      throw stat.size === 0 ? new Failure('empty', named) : new Error(named, { cause: error });
    }
  }

  private async index(file: FileSpec, fingerprint: Fingerprint, onSegment: (readBytes: number) => void): Promise<void> {
    const { following, engine } = this.owner;
    const lasts = !following && !this.unpacked.dispose && !fingerprint.temporary;
    const stored = lasts ? StoredIndex.of(engine.platform.indexes, file, fingerprint) : undefined;
    const segments = await stored?.load();
    if (segments) return this.anticipate(segments[0]).then(() => this.settle(segments, fingerprint));
    await this.extend(file, fingerprint, onSegment);
    if (stored && !this.held) engine.saving.push(stored.save(this.segments));
  }

  private async anticipate(segment: Segment | undefined): Promise<void> {
    const { options, answers } = this.owner;
    if (!options.interactive || !segment) return;
    answers.cheap = await cheapColumns(this.source, this.reader!, segment, this.fingerprint!.size);
  }

  private settle(segments: Segment[], fingerprint: Fingerprint): void {
    const survey = surveyOf(segments);
    countRecords(this.owner.engine, this.unpacked.file.name, survey.records);
    this.segments = segments;
    this.fingerprint = fingerprint;
    this.notices = this.reader?.notices?.(survey) ?? usualNotices(survey);
  }

  /** Reads up to this size. The last segment is read again, since its last record may have gone on. */
  private async extend(
    file: FileSpec,
    fingerprint: Fingerprint,
    onSegment?: (readBytes: number) => void,
  ): Promise<void> {
    const { engine, answers, awaited } = this.owner;
    engine.pool.expect(fingerprint.size, engine.segmentBytes);
    const last = this.segments.at(-1);
    const segments = this.segments.slice(0, -1);
    const from = last?.index.from ?? file.choice.dataStart;
    const lastEnd = last ? last.index.bounds.origin + last.index.bounds.lastEnd : 0;
    this.held = this.owner.following;
    const holdFrom = this.held ? Math.max(from, lastEnd) : undefined;
    const wanted = (): Needs => new Map([...awaited, answers.cheap].flatMap((needs) => [...needs]));
    const stretch = { file, from, base: last?.base ?? 0, fileSize: fingerprint.size, holdFrom, wanted };

    for await (const segment of indexSegments(engine, answers, stretch, this.life)) {
      segments.push(segment);
      if (!onSegment) continue;
      this.segments = segments;
      onSegment(segment.index.next);
      if (segments.length === 1) await this.anticipate(segment);
    }
    this.settle(segments, fingerprint);
    if (last) engine.cache.drop(last);
  }
}
