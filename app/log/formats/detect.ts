import type { ByteSource, ByteStat } from '../bytes.ts';
import type { CustomFormat, LogFile, OpenOptions } from '../source.ts';
import { TimeReader } from '../time/time-reader.ts';
import { UsageError } from '../usage-error.ts';
import type { DetectedFormat, Finding, WrappedPlan } from './choice.ts';
import { detectJson } from './keyed/detect-json.ts';
import { logfmtReader } from './keyed/logfmt.ts';
import { compilePattern, fits } from './pattern-reader.ts';
import { roleKeysFor, splitTimeOf } from './keyed/role-keys.ts';
import {
  countHeaders,
  enclosesData,
  linesOf,
  readSpread,
  readStart,
  startOf,
  type SampleLine,
  type Start,
} from './sample.ts';
import { settleTimes } from './settle-times.ts';
import { type Wrapper, WRAPPERS } from './container/wrappers.ts';

const LOGFMT_LINE = /^\s*[\w.@/-]+=(?:"(?:[^"\\]|\\.)*"|\S*)(?:\s+[\w.@/-]+=|\s*$)/;
const AUDIT_LINE = /^\s*(?:eventLogRecord:|auditStreamHeader:|nodeLogs:\s*$|logTime: *\d+\s*$)/;
const LATER_LINES = 30;
/** What went wrong is often at the very end. */
const ENDING_BYTES = 8 * 1024;

interface Clues {
  source: ByteSource;
  start: Start;
  times: TimeReader;
  /** Lines from further on, for text whose start may be a long banner or stack. */
  laterLines: () => Promise<SampleLine[]>;
}

/** Works out how to read a file of plain UTF-8, from its content or from the format that the options name. */
export async function detectFormat(
  source: ByteSource,
  { size, modifiedMs }: ByteStat,
  options: OpenOptions & Pick<LogFile, 'inferred'>,
): Promise<DetectedFormat> {
  const { zone, dateOrder, format, inferred, customFormats = [] } = options;
  const bytes = await readStart(source, size);
  const whole = bytes.length >= size;
  const markBytes = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  const start = startOf(bytes.subarray(markBytes), whole);
  const settings = { zone, modifiedMs: modifiedMs ?? Date.now() };
  const clues: Clues = {
    source,
    start,
    times: new TimeReader({ ...settings, dateOrder }),
    laterLines: () => laterLines(source, size, start),
  };

  const chosen = inferred ? 'text' : format;
  const finding =
    chosen === undefined
      ? (detectCustom(start, customFormats) ?? (await detect(clues)))
      : await choose(chosen, customFormats, clues);
  Object.assign(finding.plan, inferred);
  const { name, plan, dataStart = 0, notices = [] } = finding;
  if (start.lines.some(({ text }) => text.includes('\uFFFD')) && !isUtf8(start.bytes)) {
    notices.push(
      'Some of its bytes are not UTF-8, and show as \uFFFD. If it has another encoding, name it, as in --encoding windows-1252.',
    );
  }
  const times = { ...settings, ...finding.times, ...(dateOrder && { dateOrder }) };
  const detected = { name, plan, times, notices, dataStart: markBytes + dataStart };
  if (plan.kind === 'fluxtion') return detected;
  return settleTimes(detected, dataStart === 0 ? start : startOf(start.bytes.subarray(dataStart), whole), source, size);
}

async function detect(clues: Clues, wrapped = false): Promise<Finding> {
  const { start, times } = clues;
  if (!wrapped && start.lines.slice(0, 40).some(({ text }) => AUDIT_LINE.test(text)))
    return { name: 'fluxtion', plan: { kind: 'fluxtion' } };
  for (const name of wrapped ? [] : (Object.keys(WRAPPERS) as WrappedPlan['wrapper'][]))
    if (await isWrappedBy(WRAPPERS[name], clues)) return detectInner(name, clues);
  const json = detectJson(start, times);
  if (json) return withTextAmong(json, clues, (text) => !/^\s*\{/.test(text));
  if (isLogfmt(start.lines)) return withTextAmong(logfmtFinding(clues), clues, (text) => !LOGFMT_LINE.test(text));
  if (!wrapped) {
    const table = (await w3cFinding(clues)) ?? (await import('./table/detect-table.ts')).detectTable(start, times);
    if (table) return table;
  }
  return textFinding(clues);
}

async function isWrappedBy(wrapper: Wrapper, { start, laterLines }: Clues): Promise<boolean> {
  if (!(share(start.lines.slice(0, 10), (text) => wrapper.signature?.test(text) ?? wrapper.unwrap(text)) >= 0.6))
    return false;
  if (!wrapper.isMeant) return true;
  // The first lines may be the tool's own, such as `Attaching to web-1`.
  const lines = [...start.lines, ...(await laterLines())].map(({ text }) => wrapper.unwrap(text));
  const inside = lines.filter((line) => line !== undefined);
  const strays = lines.slice(lines.indexOf(inside[0])).length - inside.length;
  return strays <= lines.length * 0.02 && wrapper.isMeant(inside);
}

async function withTextAmong(
  finding: Finding,
  { start, times, laterLines }: Clues,
  isText: (line: string) => boolean,
): Promise<Finding> {
  const { plan } = finding;
  if (plan.kind !== 'logfmt' && (plan.kind !== 'json' || plan.braced)) return finding;
  const sampled = [...start.lines, ...(await laterLines())];
  const isStray = (line: SampleLine): boolean => countHeaders([line]) === 1 || line.text.startsWith('{"');
  const lines = sampled.filter((line) => isStray(line) && isText(line.text.slice(0, 100_000)));
  if (lines.length === 0) return finding;
  const { detectText } = await import('./layout/detect-text.ts');
  return { ...finding, plan: { ...plan, strays: detectText(lines, times).plan } };
}

/** Pairs with none of a logger's keys, between lines that have headers, are settings that a text log printed. */
function isLogfmt(lines: SampleLine[]): boolean {
  // Between pairs, commas would become part of the values.
  if (share(lines, (text) => /^[\w.@/-]+=[^\s"]*, [\w.@/-]+=/.test(text)) >= 0.6) return false;
  const fitting = share(lines, (text) => LOGFMT_LINE.test(text) && !text.includes(' msg=audit('));
  if (fitting >= 0.2 && share(lines.slice(0, 1), (text) => /^(?:time|ts|t|level|lvl)=/.test(text))) return true;
  if (!(fitting >= 0.6)) return false;
  const others = lines.filter(({ text }) => !LOGFMT_LINE.test(text.slice(0, 100_000)));
  return share(lines, (text) => /\b(?:time|ts|level|lvl|msg)=/.test(text)) >= 0.3 || !enclosesData(others);
}

async function choose(name: string, customFormats: CustomFormat[], clues: Clues): Promise<Finding> {
  const custom = customFormats.find((format) => format.name === name);
  if (custom) return customFinding(custom);
  const { FORMATS } = await import('./format-list.ts');
  const entry = FORMATS.find((format) => format.name === name);
  if (!entry) {
    const names = [...customFormats, ...FORMATS].map((format) => format.name);
    const { closest } = await import('fastest-levenshtein');
    throw new UsageError(
      `No format "${name}". Did you mean "${closest(name, names)}"? The formats are ${names.join(', ')}.`,
    );
  }
  const { start, times } = clues;
  switch (entry.family) {
    case 'fluxtion':
      return { name, plan: { kind: 'fluxtion' } };
    case 'container':
      return detectInner(name as WrappedPlan['wrapper'], clues);
    case 'json':
      return detectJson(start, times, name)!;
    case 'logfmt':
      return logfmtFinding(clues);
    case 'text':
      return textFinding(clues, name);
    case 'table': {
      const { detectTable } = await import('./table/detect-table.ts');
      const table =
        name === 'w3c'
          ? await w3cFinding(clues)
          : detectTable(start, times, name === 'csv' || name === 'tsv' ? name : undefined);
      if (!table) throw new Error(`The file is not in the format "${name}". Leave the format out to have it detected.`);
      return table;
    }
  }
}

function detectCustom({ lines }: Start, customFormats: CustomFormat[]): Finding | undefined {
  const fitting = customFormats.find((format) => {
    const pattern = compileNamed(format);
    return share(lines, (text) => fits(pattern, text)) >= (lines[0] && fits(pattern, lines[0].text) ? 0.1 : 0.5);
  });
  return fitting && customFinding(fitting);
}

function customFinding(format: CustomFormat): Finding {
  compileNamed(format);
  return { name: format.name, plan: { kind: 'pattern', pattern: format.pattern } };
}

function compileNamed({ name, pattern }: CustomFormat): RegExp {
  try {
    return compilePattern(pattern);
  } catch (error) {
    throw new Error(`The format "${name}" cannot be used. ${(error as Error).message}`);
  }
}

async function detectInner(wrapper: WrappedPlan['wrapper'], { source, start, times }: Clues): Promise<Finding> {
  const lines = start.lines.slice(0, 100).flatMap(({ text }) => WRAPPERS[wrapper].unwrap(text) ?? []);
  // Some shippers strip the line break from every line of Docker's.
  const partials =
    wrapper === 'cri' ||
    (wrapper === 'docker' && lines.some(({ payload, partial }) => !partial || payload.length > 4000));
  const inside = lines.map(({ payload, partial }) => (partial && partials ? payload : `${payload}\n`)).join('');
  const inner = await detect(
    { source, start: startOf(new TextEncoder().encode(inside), true), times, laterLines: () => Promise.resolve([]) },
    true,
  );
  return { name: wrapper, plan: { kind: 'wrapped', wrapper, partials, inner: inner.plan }, times: inner.times };
}

async function w3cFinding({ source, start: { lines }, times }: Clues): Promise<Finding | undefined> {
  if (!lines.some(({ text }) => text[0] === '#')) return undefined;
  return (await import('./table/detect-w3c.ts')).detectW3c(lines, source, times);
}

function logfmtFinding({ start, times }: Clues): Finding {
  const reader = logfmtReader(times, { time: [], level: [], message: [], event: [] });
  const records = start.lines
    .filter(({ text }) => LOGFMT_LINE.test(text))
    .slice(0, 24)
    .map(({ text }) => reader.parse(text, 0).fields);
  const keys = roleKeysFor(records, times);
  return { name: 'logfmt', plan: { kind: 'logfmt', keys, splitTime: splitTimeOf(records, keys, times) } };
}

async function textFinding({ start, times, laterLines }: Clues, name?: string): Promise<Finding> {
  const { detectText } = await import('./layout/detect-text.ts');
  return detectText([...start.lines, ...(await laterLines())], times, name);
}

async function laterLines(source: ByteSource, size: number, { lines }: Start): Promise<SampleLine[]> {
  const windows = await readSpread(source, size, 5);
  if (windows.length > 1) {
    const parts = [...windows.slice(1, -1), windows.at(-1)!.subarray(-ENDING_BYTES)];
    return parts.flatMap((bytes) => linesOf(bytes, false, LATER_LINES + 1).slice(1));
  }
  const rest = linesOf(windows[0]!, true).slice(lines.length);
  return rest.filter((_, at) => at % Math.ceil(rest.length / (4 * LATER_LINES)) === 0);
}

function share(lines: SampleLine[], test: (text: string) => unknown): number {
  return lines.filter(({ text }) => test(text.slice(0, 100_000))).length / lines.length;
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true });
    return true;
  } catch {
    return false;
  }
}
