import { BACKSLASH, LINE_FEED, QUOTE, RETURN, SPACE } from '../time/ascii.ts';
import type { TimeReader } from '../time/time-reader.ts';
import type { WrappedPlan } from './choice.ts';
import type { Head, ParsedRecord, RecordReader, Span } from './format.ts';
import { layoutReader } from './layout-reader.ts';
import { NO_FIT, afterLiteral } from './line-scan.ts';
import { WRAPPERS, type Unwrapped } from './wrappers.ts';

const encoder = new TextEncoder();
const DOCKER_OPENING = encoder.encode('{"log":"');
const DOCKER_TIME = encoder.encode('","time":"');
const ANY_TEXT = [
  ['{time}~', '[{time}~', ''],
  ['{level}~', ''],
];
const STREAM_BYTES = 'stdout '.length;
const UPPER_P = 80;
const LOWER_N = 110;

/** Reads a container's output: the time is the runtime's, and the rest comes from the line inside, in its own format. */
export function wrappedReader(plan: WrappedPlan, inner: RecordReader, times: TimeReader): RecordReader {
  const anyText = layoutReader({ kind: 'layout', layout: ANY_TEXT, multiline: false }, times);
  const wrapper = WRAPPERS[plan.wrapper];

  function parse(text: string, byteOffset: number): ParsedRecord {
    const parts = text
      .split(/\r?\n/)
      .map((line): Unwrapped => wrapper.unwrap(line) ?? { payload: line, partial: false, fields: {} });
    const payload = parts.map((part) => part.payload).join('');
    const asInner = inner.parse(payload, byteOffset);
    // A container prints what it likes, so a line in another format is no fault.
    const record =
      asInner.problem && Object.keys(asInner.fields).length === 0 ? anyText.parse(payload, byteOffset) : asInner;
    const { fields } = parts[0]!;
    for (const [name, value] of Object.entries(fields)) record.fields[name] ??= value;
    const timeMs = 'time' in fields ? times.readText(String(fields.time)) : NaN;
    const time = Number.isNaN(timeMs) ? {} : { timeMs, fraction: times.fraction() };
    return { ...record, ...time };
  }

  const isPartial = plan.wrapper === 'docker' ? isPartialDocker : isPartialCri;
  function next(bytes: Uint8Array, from: number, to: number, atEnd: boolean, out: Span): boolean {
    while (from < to && bytes[from]! <= SPACE) from++;
    for (let start = from; start < to;) {
      let end = bytes.indexOf(LINE_FEED, start);
      if (end < 0 || end >= to) {
        if (!atEnd) return false;
        end = to;
      }
      if (!isPartial(bytes, start, end) || (atEnd && end + 1 >= to)) {
        out.start = from;
        out.end = bytes[end - 1] === RETURN ? end - 1 : end;
        return true;
      }
      start = end + 1;
    }
    return false;
  }

  function criHead(bytes: Uint8Array, start: number, end: number, out: Head, byteOffset: number): boolean {
    const timeMs = times.read(bytes, start, end);
    const flag = times.end + 1 + STREAM_BYTES;
    if (Number.isNaN(timeMs) || flag + 2 >= end || bytes[flag] === UPPER_P || bytes[flag + 1] !== SPACE) return false;
    return innerHead(bytes, flag + 2, end, timeMs, out, byteOffset);
  }

  function dockerHead(bytes: Uint8Array, start: number, end: number, out: Head, byteOffset: number): boolean {
    const payload = afterLiteral(bytes, start, end, DOCKER_OPENING);
    const timeKey = payload === NO_FIT ? NO_FIT : lastLiteral(bytes, payload, end, DOCKER_TIME);
    if (timeKey === NO_FIT) return false;
    const timeMs = times.read(bytes, timeKey + DOCKER_TIME.length, end);
    let plainEnd = payload;
    while (plainEnd < timeKey && bytes[plainEnd] !== BACKSLASH && bytes[plainEnd] !== QUOTE) plainEnd++;
    const plain = bytes[plainEnd] === BACKSLASH && bytes[plainEnd + 1] === LOWER_N && bytes[plainEnd + 2] === QUOTE;
    return plain && !Number.isNaN(timeMs) && innerHead(bytes, payload, plainEnd, timeMs, out, byteOffset);
  }

  function innerHead(
    bytes: Uint8Array,
    start: number,
    end: number,
    timeMs: number,
    out: Head,
    byteOffset: number,
  ): boolean {
    if (!inner.head?.(bytes, start, end, out, byteOffset)) return false;
    out.timeMs = timeMs;
    out.messageStart = -1;
    return true;
  }

  return {
    framing: plan.partials ? { kind: 'custom', next } : { kind: 'lines' },
    escapes: plan.wrapper === 'docker' ? 'backslash' : inner.escapes,
    parse,
    head: { docker: dockerHead, cri: criHead, compose: undefined }[plan.wrapper],
  };
}

function isPartialCri(bytes: Uint8Array, start: number, end: number): boolean {
  let at = start;
  while (at < end && bytes[at] !== SPACE) at++;
  const flag = at + 1 + STREAM_BYTES;
  return (
    flag < end &&
    bytes[flag] === UPPER_P &&
    bytes[flag - 1] === SPACE &&
    (flag + 1 === end || bytes[flag + 1]! <= SPACE)
  );
}

const DOCKER_STREAM = encoder.encode('","stream":"');

/** Docker leaves the line break off each part but the last. */
function isPartialDocker(bytes: Uint8Array, start: number, end: number): boolean {
  const logEnd =
    afterLiteral(bytes, start, end, DOCKER_OPENING) === NO_FIT ? NO_FIT : lastLiteral(bytes, start, end, DOCKER_STREAM);
  if (logEnd === NO_FIT) return false;
  let backslashes = 0;
  while (bytes[logEnd - 2 - backslashes] === BACKSLASH) backslashes++;
  return bytes[logEnd - 1] !== LOWER_N || backslashes % 2 === 0;
}

function lastLiteral(bytes: Uint8Array, start: number, end: number, literal: Uint8Array): number {
  for (let at = end - literal.length; at >= start; at--) {
    if (bytes[at] === QUOTE && afterLiteral(bytes, at, end, literal) !== NO_FIT) return at;
  }
  return NO_FIT;
}
