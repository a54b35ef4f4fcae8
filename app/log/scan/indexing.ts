import type { Survey } from '../formats/format.ts';
import { levelCode } from '../formats/levels.ts';
import type { Kernels } from '../kernels/kernels.ts';
import { MAX_PROBLEMS_KEPT } from '../limits.ts';
import { LEVELS } from '../record.ts';
import type { Framed } from './framing.ts';
import { UNREAD, type Heads } from './heads.ts';
import { packPlaces, packTimes } from './packing.ts';
import type { SegmentIndex } from './tasks.ts';

const LEVEL_CODES = LEVELS.length + 1;

/** Parses the records that no shortcut could read, and returns the rows that turn out not to be records. */
function parseUnread({ block, closed }: Framed, { timesMs, levels }: Heads, survey: Survey): Set<number> {
  const asides = new Set<number>();
  for (let row = levels.indexOf(UNREAD); row >= 0; row = levels.indexOf(UNREAD, row + 1)) {
    const { timeMs, level, problem, aside } = block.parse(row);
    const index = row - asides.size;
    timesMs[row] = timeMs ?? NaN;
    levels[row] = level ? levelCode(level) : 0;
    if (aside) {
      asides.add(row);
      survey.asides.push({ text: block.text(row), before: index, closed: closed || row < block.rows - 1 });
    } else if (problem && survey.problemCount++ < MAX_PROBLEMS_KEPT) {
      survey.problems.push({ index, problem });
    }
  }
  return asides;
}

function spreadOf(timesMs: Float64Array): { minMs: number; maxMs: number; firstDisorder: number | null } {
  let [minMs, maxMs, firstDisorder] = [Infinity, -Infinity, -1];
  for (let row = 0; row < timesMs.length; row++) {
    const timeMs = timesMs[row]!;
    if (timeMs < minMs) minMs = timeMs;
    if (timeMs >= maxMs) maxMs = timeMs;
    else if (firstDisorder < 0 && timeMs < maxMs) firstDisorder = row;
  }
  return { minMs, maxMs, firstDisorder: firstDisorder < 0 ? null : firstDisorder };
}

function countLevels(kernels: Kernels, levels: Uint8Array): number[] {
  const countsAt = kernels.allocate(LEVEL_CODES * 4);
  kernels.call.countBytes(kernels.store(levels), levels.length, LEVEL_CODES, countsAt);
  return [...kernels.words(countsAt, LEVEL_CODES)];
}

export function buildIndex(framed: Framed, heads: Heads, offsetMs: number): SegmentIndex {
  const { block, first, next } = framed;
  const { kernels } = block;
  const survey: Survey = { records: 0, asides: [], problemCount: 0, problems: [], firstDisorder: null };
  const asides = parseUnread(framed, heads, survey);
  const records = <Rows extends Uint8Array | Uint16Array | Uint32Array | Float64Array>(rows: Rows): Rows =>
    asides.size === 0 ? rows : (rows.filter((_, row) => !asides.has(row)) as Rows);
  const timesMs = offsetMs === 0 ? records(heads.timesMs) : records(heads.timesMs).map((timeMs) => timeMs + offsetMs);
  const levels = records(heads.levels);
  const { rising, ...times } = packTimes(kernels, timesMs);
  const { firstDisorder, ...spread } = rising
    ? { minMs: timesMs[0]!, maxMs: timesMs.at(-1)!, firstDisorder: null }
    : spreadOf(timesMs);
  return {
    from: first,
    next,
    bounds: {
      origin: block.fileShift,
      ...packPlaces(kernels, records(block.starts), records(block.ends)),
      messageStarts: heads.messageStarts && records(heads.messageStarts),
    },
    ...times,
    ...spread,
    levels,
    levelCounts: countLevels(kernels, levels),
    survey: { ...survey, records: levels.length, firstDisorder },
  };
}
