import { OPEN_BRACE } from '../../time/ascii.ts';
import type { TimeReader } from '../../time/time-reader.ts';
import type { Finding, LayoutPlan } from '../choice.ts';
import { isLogged } from '../keyed/detect-json.ts';
import { jsonFields } from '../keyed/json-lines.ts';
import { inferLayout, startsRecords } from './infer-layout.ts';
import type { Layout } from './layout.ts';
import { LayoutMatcher } from './layout-matcher.ts';
import { levelHint } from './level-hint.ts';
import { NO_LEVEL } from '../levels.ts';
import { roleKeysFor } from '../keyed/role-keys.ts';
import type { SampleLine } from '../sample.ts';
import { TEXT_FORMATS } from '../text/text-formats.ts';
import type { TextFormat } from '../text/text-format.ts';

const LINES_SCREENED = 12;
const BANNER_LINES = 5;
/** So few lines with another header are taken for part of the records around them. */
const STRAY_SHARE = 0.01;
const OBJECTS_STUDIED = 12;
const ANY_LINE: Layout = [[' ', '']];

type LayoutFinding = Finding & { plan: LayoutPlan };

interface Fit {
  /** For each line, whether it starts a record. */
  headed: boolean[];
  records: number;
  complete: number;
  levelled: number;
  timed: boolean;
}

/** Takes a known format when it finds as many records and levels as an inferred layout does, and that one otherwise. */
export function detectText(all: SampleLine[], times: TimeReader, name?: string): Finding {
  const logged = new Map(
    all.flatMap((line) => {
      const fields = line.bytes[0] === OPEN_BRACE ? jsonFields(line.text) : undefined;
      return fields && isLogged(fields) ? [[line, fields] as const] : [];
    }),
  );
  const lines = logged.size < all.length ? all.filter((line) => !logged.has(line)) : all;
  const finding = (name === undefined ? detectMixture(lines, times) : undefined) ?? detectLayout(lines, times, name);
  const matcher = new LayoutMatcher(finding.plan.layout, times, finding.plan.guests);
  const messages = lines.flatMap(({ bytes }) =>
    matcher.match(bytes, 0, bytes.length) ? [bytes.subarray(matcher.end)] : [],
  );
  const objects = messages
    .filter((bytes) => bytes[0] === OPEN_BRACE)
    .slice(0, OBJECTS_STUDIED)
    .map((bytes) => jsonFields(new TextDecoder().decode(bytes)))
    .filter((fields) => fields !== undefined);
  if (objects.length > 0) finding.plan.jsonKeys = roleKeysFor(objects, times);
  if (logged.size > 0 && finding.plan.details === undefined) {
    const keys = roleKeysFor([...logged.values()].slice(0, OBJECTS_STUDIED), times);
    finding.plan.strays = { kind: 'json', keys, dialect: 'jsonl', braced: false };
  }
  return finding;
}

function possibleFormats(lines: SampleLine[]): TextFormat[] {
  return TEXT_FORMATS.filter(({ signature }) => !signature || lines.some(({ text }) => signature.test(text)));
}

/** Programs that share an output, such as a server and its access log, each keep their own header. */
function detectMixture(lines: SampleLine[], times: TimeReader): LayoutFinding | undefined {
  const startsWithTime = new LayoutMatcher([['{time}', '[{time}']], times);
  for (const guest of possibleFormats(lines).filter(({ mingles }) => mingles)) {
    const matcher = new LayoutMatcher(guest.layout, times);
    const [guests, others] = [[] as SampleLine[], [] as SampleLine[]];
    for (const line of lines) {
      const { bytes } = line;
      const fits = !startsWithTime.match(bytes, 0, bytes.length) && matcher.match(bytes, 0, bytes.length);
      (fits && matcher.complete ? guests : others).push(line);
    }
    const hosts = guests.length === 0 ? 0 : fitOf(startsWithTime, others).records;
    if (Math.min(guests.length, hosts) <= lines.length * STRAY_SHARE) continue;
    const hostLines = others.slice(fitOf(startsWithTime, others).headed.indexOf(true));
    const host = detectLayout(hostLines, times);
    const plan = { ...host.plan, guests: [guest.layout], multiline: true };
    return { ...host, name: guests.length > hosts ? guest.name : host.name, plan };
  }
  return undefined;
}

function detectLayout(lines: SampleLine[], times: TimeReader, name?: string): LayoutFinding {
  const chosen = TEXT_FORMATS.find((format) => format.name === name);
  if (chosen) return findingOf(chosen, fitOf(new LayoutMatcher(chosen.layout, times), lines));

  const layout: Layout = inferLayout(lines, times);
  const inferredMatcher = new LayoutMatcher(layout, times);
  const inferred = fitOf(inferredMatcher, lines);
  const likely = startsRecords(inferred.headed, inferred.timed) ? lines.filter((_, at) => inferred.headed[at]) : lines;
  const screened = likely.filter((_, at) => at % Math.ceil(likely.length / LINES_SCREENED) === 0);
  for (const format of name === undefined ? possibleFormats(lines) : []) {
    const matcher = new LayoutMatcher(format.layout, times);
    if (fitOf(matcher, screened).complete === 0) continue;
    const fit = fitOf(matcher, lines);
    // A banner may mention a time, and the body of a record with details is full of them.
    const first = fit.headed.indexOf(true);
    const missed = inferred.headed.filter(
      (headed, at) => headed && !fit.headed[at] && (at > first || first > BANNER_LINES),
    );
    const hasBody = format.details !== undefined || format.secondLine !== undefined;
    const findsRecords = hasBody || missed.length <= inferred.records * STRAY_SHARE;
    const covers = findsRecords && (hasBody || fit.levelled >= inferred.levelled - inferred.records * 0.03);
    const hasDetails = format.details?.test(lines.map(({ text }) => text).join('\n')) ?? true;
    const isWhole =
      hasDetails &&
      (!format.secondLine || hasSecondLines(format.secondLine, matcher, lines)) &&
      fit.complete >= fit.records * 0.8;
    if (covers && isWhole && startsRecords(fit.headed, fit.timed)) return findingOf(format, fit);
  }
  const multiline = startsRecords(inferred.headed, inferred.timed);
  const secondLine = multiline && hasSecondLines(ANY_LINE, inferredMatcher, lines) ? ANY_LINE : undefined;
  return { name: 'text', plan: { kind: 'layout', layout, multiline, secondLine } };
}

/** Whether most of the first headers fill their lines and have such a line below. Later lines are sampled with gaps. */
function hasSecondLines(secondLine: Layout, matcher: LayoutMatcher, lines: SampleLine[]): boolean {
  const below = new LayoutMatcher(secondLine, matcher.times);
  const fitting = lines.slice(0, -1).flatMap(({ bytes }, at) => {
    if (!matcher.match(bytes, 0, bytes.length)) return [];
    const next = lines[at + 1]!.bytes;
    return matcher.end === bytes.length && below.match(next, 0, next.length) && !matcher.match(next, 0, next.length);
  });
  const screened = fitting.slice(0, LINES_SCREENED);
  return screened.filter(Boolean).length > screened.length / 2;
}

function findingOf(format: TextFormat, fit: Fit): LayoutFinding {
  const { name, layout, oneLine, trailingJson, secondLine, details, preamble, dateOrder } = format;
  return {
    name,
    plan: {
      kind: 'layout',
      layout,
      multiline: !oneLine && fit.records > 0,
      trailingJson,
      secondLine,
      details: details?.source,
      preamble,
    },
    times: dateOrder && { dateOrder },
    notices: fit.complete === 0 && fit.headed.length > 0 ? [`No sampled line fits the format "${name}".`] : [],
  };
}

function fitOf(matcher: LayoutMatcher, lines: SampleLine[]): Fit {
  const fit: Fit = { headed: [], records: 0, complete: 0, levelled: 0, timed: false };
  for (const { bytes } of lines) {
    const headed = matcher.match(bytes, 0, bytes.length);
    fit.headed.push(headed);
    if (!headed) continue;
    fit.records++;
    fit.timed ||= !Number.isNaN(matcher.timeMs);
    if (matcher.complete) fit.complete++;
    if (matcher.level !== NO_LEVEL || levelHint(bytes, matcher.end, bytes.length) !== NO_LEVEL) fit.levelled++;
  }
  return fit;
}
