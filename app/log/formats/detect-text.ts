import type { TimeReader } from '../time/time-reader.ts';
import type { Finding } from './choice.ts';
import { inferLayout, startsRecords } from './infer-layout.ts';
import type { Layout } from './layout.ts';
import { LayoutMatcher } from './layout-matcher.ts';
import { levelHint } from './level-hint.ts';
import { NO_LEVEL } from './levels.ts';
import type { SampleLine } from './sample.ts';
import { TEXT_FORMATS, type TextFormat } from './text-formats.ts';

const LINES_SCREENED = 12;

interface Fit {
  /** For each line, whether it starts a record. */
  headed: boolean[];
  records: number;
  complete: number;
  levelled: number;
}

/** Takes a known format when it finds as many records and levels as an inferred layout does, and that one otherwise. */
export function detectText(lines: SampleLine[], times: TimeReader, name?: string): Finding {
  const chosen = TEXT_FORMATS.find((format) => format.name === name);
  if (chosen) return findingOf(chosen, fitOf(new LayoutMatcher(chosen.layout, times), lines));

  const layout: Layout = inferLayout(lines, times);
  const inferred = fitOf(new LayoutMatcher(layout, times), lines);
  const likely = startsRecords(inferred.headed) ? lines.filter((_, at) => inferred.headed[at]) : lines;
  const screened = likely.filter((_, at) => at % Math.ceil(likely.length / LINES_SCREENED) === 0);
  for (const format of name === undefined ? TEXT_FORMATS : []) {
    const matcher = new LayoutMatcher(format.layout, times);
    if (fitOf(matcher, screened).complete === 0) continue;
    const fit = fitOf(matcher, lines);
    // The body of a record with details is full of times, and a stray level word in a few messages says nothing.
    const findsRecords = format.details !== undefined || fit.records >= inferred.records * 0.99;
    const covers = findsRecords && fit.levelled >= inferred.levelled * 0.99 - inferred.records * 0.02;
    if (covers && fit.complete >= fit.records * 0.8 && startsRecords(fit.headed)) return findingOf(format, fit);
  }
  return { name: 'text', plan: { kind: 'layout', layout, multiline: startsRecords(inferred.headed) } };
}

function findingOf({ name, layout, trailingJson, details, dateOrder }: TextFormat, fit: Fit): Finding {
  return {
    name,
    plan: { kind: 'layout', layout, multiline: fit.records > 0, trailingJson, details: details?.source },
    times: dateOrder && { dateOrder },
    notices: fit.complete === 0 && fit.headed.length > 0 ? [`No sampled line fits the format "${name}".`] : [],
  };
}

function fitOf(matcher: LayoutMatcher, lines: SampleLine[]): Fit {
  const fit: Fit = { headed: [], records: 0, complete: 0, levelled: 0 };
  for (const { bytes } of lines) {
    const headed = matcher.match(bytes, 0, bytes.length);
    fit.headed.push(headed);
    if (!headed) continue;
    fit.records++;
    if (matcher.complete) fit.complete++;
    if (matcher.level !== NO_LEVEL || levelHint(bytes, matcher.end, bytes.length) !== NO_LEVEL) fit.levelled++;
  }
  return fit;
}
