import type { Survey } from '../formats/format.ts';
import { MAX_PROBLEMS_KEPT } from '../limits.ts';
import type { LogState, Notice } from '../log.ts';
import { LEVELS } from '../record.ts';
import type { Segment } from './segment.ts';

export function totalsOf(segments: readonly Segment[]): Pick<LogState, 'records' | 'levels' | 'firstMs' | 'lastMs'> {
  const levels: LogState['levels'] = {};
  LEVELS.forEach((level, position) => {
    const count = segments.reduce((sum, { index }) => sum + index.levelCounts[position + 1]!, 0);
    if (count > 0) levels[level] = count;
  });
  const firstMs = segments.reduce((earliest, { index }) => Math.min(earliest, index.minMs), Infinity);
  const lastMs = segments.reduce((latest, { index }) => Math.max(latest, index.maxMs), -Infinity);
  const timed = firstMs <= lastMs;
  return { records: recordCount(segments), levels, firstMs: timed ? firstMs : null, lastMs: timed ? lastMs : null };
}

export function recordCount(segments: readonly Segment[]): number {
  const last = segments.at(-1);
  return last ? last.base + last.rows : 0;
}

export function surveyOf(segments: readonly Segment[]): Survey {
  const whole: Survey = {
    records: recordCount(segments),
    asides: [],
    problemCount: 0,
    problems: [],
    firstDisorder: null,
  };
  let latestMs = -Infinity;
  for (const segment of segments) {
    const { base } = segment;
    const { survey, minMs, maxMs } = segment.index;
    for (const aside of survey.asides) whole.asides.push({ ...aside, before: base + aside.before });
    whole.problemCount += survey.problemCount;
    for (const { index, problem } of survey.problems.slice(0, MAX_PROBLEMS_KEPT - whole.problems.length)) {
      whole.problems.push({ index: base + index, problem });
    }
    if (whole.firstDisorder !== null) continue;
    const behind = minMs < latestMs ? segment.timesMs().findIndex((timeMs) => timeMs < latestMs) : Infinity;
    const row = Math.min(behind, survey.firstDisorder ?? Infinity);
    if (row < Infinity) whole.firstDisorder = base + row;
    latestMs = Math.max(latestMs, maxMs);
  }
  return whole;
}

export function usualNotices({ problemCount, problems: [first], firstDisorder }: Survey): Notice[] {
  const notices: Notice[] = [];
  if (first) {
    const others = problemCount > 1 ? ` The same goes for ${(problemCount - 1).toLocaleString('en')} more.` : '';
    notices.push(`Record ${first.index} could not be read in full (${first.problem}); its text is kept.${others}`);
  }
  if (firstDisorder !== null)
    notices.push({ remark: `Times go backwards at record ${firstDisorder}. Records stay in the file's order.` });
  return notices;
}
