import { KIB } from '../limits.ts';
import type { ScanApi } from '../scan/serve.ts';
import type { IndexResult, IndexTask } from '../scan/tasks.ts';
import type { Answers, Needs } from './answers.ts';
import { Cancellation } from './cancellation.ts';
import { countRecords, type Engine } from './engine.ts';
import { inOrder } from './in-order.ts';
import { RunawayError } from './pool.ts';
import { runsUserExpressions, Segment } from './segment.ts';

/** The first segment is small, so that the first rows show at once. */
const FIRST_SEGMENT_BYTES = 128 * KIB;

export interface Stretch extends Pick<IndexTask, 'file' | 'from' | 'fileSize' | 'holdFrom'> {
  /** The index of the first record. */
  base: number;
  /** What to answer in the same pass. It is asked again for each segment, since queries arrive meanwhile. */
  wanted(): Needs;
}

interface Range {
  from: number;
  to: number;
}

interface Read {
  range: Range;
  exact: boolean;
  /** Of the needs that the result answers. */
  keys: string[];
  result: IndexResult | undefined;
}

/** The file has colour codes after all, and has to be read from a copy without them. */
export class ColoursFound extends Error {}

/** A wrong guess can fail in any way, but an expression that ran away would only do so again. */
function giveUpGuess(error: unknown): undefined {
  if (error instanceof RunawayError) throw error;
  return undefined;
}

/** Ranges end at multiples of `segmentBytes`, so that the same bytes go to the same worker however the file grows. */
function rangesOf({ from, fileSize, base }: Stretch, segmentBytes: number): Range[] {
  const ranges: Range[] = [];
  for (let start = from; start < fileSize; start = ranges.at(-1)!.to) {
    const mostBytes = start === from && base === 0 ? FIRST_SEGMENT_BYTES : segmentBytes;
    ranges.push({
      from: start,
      to: Math.min(start + mostBytes, start - (start % segmentBytes) + segmentBytes, fileSize),
    });
  }
  return ranges;
}

/**
 * Indexes a file from a record's start to its end, and yields the segments in order. All but the first range are read
 * from a guessed start; a guess that does not continue the range before is read again from the right place.
 */
export async function* indexSegments(
  engine: Engine,
  answers: Answers,
  stretch: Stretch,
  parent: Cancellation,
): AsyncGenerator<Segment> {
  const { pool, segmentBytes } = engine;
  const { file, fileSize, holdFrom } = stretch;
  const life = new Cancellation(parent);

  async function read(range: Range, from: number, exact: boolean): Promise<Read> {
    let wanted: Needs = new Map();
    const index = (api: ScanApi): Promise<IndexResult | undefined> => {
      wanted = stretch.wanted();
      return api.index({ file, from, to: range.to, fileSize, exact, holdFrom, needs: [...wanted.values()] });
    };
    const place = { fileId: file.id, byteOffset: range.from };
    const reading = pool.run(index, { life, place, mayRunAway: runsUserExpressions(file) });
    const result = await (exact ? reading : reading.catch(giveUpGuess));
    return { range, exact, keys: [...wanted.keys()], result };
  }

  async function* guesses(ranges: Range[]): AsyncGenerator<Read> {
    const guess = (range: Range): Promise<Read> => read(range, range.from, range === ranges[0]);
    // What the first records show decides what is wanted of the others.
    const startsAlone = stretch.base === 0 && ranges.length > pool.lookahead;
    if (startsAlone) {
      yield await guess(ranges[0]!);
      const { headStartMs } = engine.platform;
      if (headStartMs) await new Promise((resolve) => setTimeout(resolve, headStartMs));
    }
    yield* inOrder(ranges.slice(startsAlone ? 1 : 0), pool.lookahead, guess);
  }

  try {
    let { base, from: next } = stretch;
    for await (const guess of guesses(rangesOf(stretch, segmentBytes))) {
      life.throwIfEnded();
      if (next >= guess.range.to) continue;
      const holds = guess.exact || guess.result?.index.from === next;
      const { result, keys } = holds ? guess : await read(guess.range, next, true);
      if (result!.coloured) throw new ColoursFound();
      const segment = new Segment(file, result!.index, base);
      result!.answers.forEach((answer, position) => answers.keep(segment, keys[position]!, answer));
      next = segment.index.next;
      base += segment.rows;
      countRecords(engine, file.name, base);
      if (segment.rows > 0 || segment.index.survey.asides.length > 0) yield segment;
    }
  } finally {
    life.end();
  }
}
