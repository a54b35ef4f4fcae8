import type { Survey } from '../formats/format.ts';
import { levelCode } from '../formats/levels.ts';
import { MAX_PROBLEMS_KEPT } from '../limits.ts';
import { LEVELS } from '../record.ts';
import type { Framed } from './framing.ts';
import { UNREAD, type Heads } from './heads.ts';
import type { SegmentIndex } from './tasks.ts';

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

function summarise(index: SegmentIndex, offsetMs: number): void {
  const { timesMs, levels, levelCounts, survey } = index;
  let minMs = Infinity;
  let maxMs = -Infinity;
  for (let row = 0; row < levels.length; row++) {
    const timeMs = (timesMs[row]! += offsetMs);
    if (timeMs < minMs) minMs = timeMs;
    if (timeMs >= maxMs) maxMs = timeMs;
    else if (survey.firstDisorder === null && timeMs < maxMs) survey.firstDisorder = row;
    levelCounts[levels[row]!]!++;
  }
  Object.assign(index, { minMs, maxMs });
}

export function buildIndex(framed: Framed, heads: Heads, offsetMs: number): SegmentIndex {
  const { block } = framed;
  const survey: Survey = { records: 0, asides: [], problemCount: 0, problems: [], firstDisorder: null };
  const asides = parseUnread(framed, heads, survey);
  const index: SegmentIndex = {
    ...heads,
    from: framed.first,
    origin: block.fileShift,
    starts: block.starts.slice(),
    ends: block.ends.slice(),
    levelCounts: Array.from({ length: LEVELS.length + 1 }, () => 0),
    minMs: Infinity,
    maxMs: -Infinity,
    survey,
  };
  if (asides.size > 0) {
    const isRecord = (_: number, row: number): boolean => !asides.has(row);
    index.starts = index.starts.filter(isRecord);
    index.ends = index.ends.filter(isRecord);
    index.timesMs = index.timesMs.filter(isRecord);
    index.levels = index.levels.filter(isRecord);
    index.messageStarts = index.messageStarts?.filter(isRecord);
  }
  survey.records = index.starts.length;
  summarise(index, offsetMs);
  return index;
}
