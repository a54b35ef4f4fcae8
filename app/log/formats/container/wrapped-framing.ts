import {
  BACKSLASH,
  COLON,
  LINE_FEED,
  LOWER_N,
  LOWER_T,
  OPEN_BRACKET,
  PIPE,
  QUOTE,
  RETURN,
  SPACE,
  TAB,
  UPPER_P,
  isDigit,
  isLetter,
} from '../../time/ascii.ts';
import type { TimeReader } from '../../time/time-reader.ts';
import type { WrappedPlan } from '../choice.ts';
import type { Framing, Head, RecordReader } from '../format.ts';
import { NO_FIT, afterLiteral } from '../layout/line-scan.ts';
import { StackTrace } from './stack-trace.ts';
import { CRI_STREAM_BYTES, DOCKER_OPENING, DOCKER_STREAM } from './wrapped-lines.ts';
import { WRAPPERS, type Unwrapped } from './wrappers.ts';

/** A program prints a stack trace all at once. */
const MAX_PAUSE_MS = 1000;
const MAX_PREFIX_BYTES = 400;
/** No time is shorter. */
const TIME_BYTES = '2025-03-01T09:04:05Z'.length;
const DOCKER_ENDING_BYTES = '","stream":"stdout","time":""}'.length + TIME_BYTES;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

const EXCEPTION_ENDINGS = ['Exception', 'Error', 'Throwable', 'panic'].map((word) => encoder.encode(word));

/** Where a runtime puts things in the line `bytes[start, end)`. */
interface Anatomy {
  /** Where the container's own text starts. */
  findPayload(bytes: Uint8Array, start: number, end: number): number;
  /** Where the stream's name starts, or NO_FIT. */
  findStream(bytes: Uint8Array, start: number, end: number): number;
  isPartial(bytes: Uint8Array, stream: number): boolean;
}

function find(byte: number, bytes: Uint8Array, at: number, end: number): number {
  while (at < end && bytes[at] !== byte) at++;
  return at;
}

/** The end of the line at `start`, or NO_FIT when it may go on. */
function endOfLine(bytes: Uint8Array, start: number, to: number, atEnd: boolean): number {
  const end = start < to ? bytes.indexOf(LINE_FEED, start) : NO_FIT;
  return end >= 0 && end < to ? end : atEnd && start < to ? to : NO_FIT;
}

function isIndented(bytes: Uint8Array, payload: number): boolean {
  const byte = bytes[payload];
  return byte === SPACE || byte === TAB || (byte === BACKSLASH && bytes[payload + 1] === LOWER_T);
}

/** Inside Docker's JSON a line break is escaped. */
function isBlank(bytes: Uint8Array, payload: number): boolean {
  return bytes[payload] === LINE_FEED || bytes[payload] === RETURN || bytes[payload] === BACKSLASH;
}

function mayNameException(bytes: Uint8Array, payload: number, to: number): boolean {
  if (!isLetter(bytes[payload]!)) return false;
  let end = payload;
  while (end < to && bytes[end]! > SPACE && bytes[end] !== COLON) end++;
  return EXCEPTION_ENDINGS.some((ending) => afterLiteral(bytes, end - ending.length, end, ending) !== NO_FIT);
}

function afterContainer(bytes: Uint8Array, start: number, end: number): number {
  const afterName = find(SPACE, bytes, start, end);
  return bytes[start] === OPEN_BRACKET ? afterName + 1 : find(PIPE, bytes, afterName, end) + 2;
}

const ANATOMIES: Record<WrappedPlan['wrapper'], Anatomy> = {
  cri: {
    findPayload: (bytes, start, end) => find(SPACE, bytes, start + TIME_BYTES, end) + CRI_STREAM_BYTES + 2,
    findStream(bytes, start, end) {
      const at = find(SPACE, bytes, start + TIME_BYTES, end);
      return at + CRI_STREAM_BYTES < end && bytes[at + CRI_STREAM_BYTES - 1] === SPACE ? at + 1 : NO_FIT;
    },
    isPartial: (bytes, stream) => bytes[stream + CRI_STREAM_BYTES - 1] === UPPER_P,
  },
  docker: {
    findPayload: (_, start) => start + DOCKER_OPENING.length,
    findStream(bytes, start, end) {
      for (let at = end - DOCKER_ENDING_BYTES; at > start; at--) {
        if (bytes[at] !== QUOTE || afterLiteral(bytes, at, end, DOCKER_STREAM) === NO_FIT) continue;
        return afterLiteral(bytes, start, end, DOCKER_OPENING) === NO_FIT ? NO_FIT : at + DOCKER_STREAM.length;
      }
      return NO_FIT;
    },
    // Docker leaves the line break off each part but the last.
    isPartial(bytes, stream) {
      const last = stream - DOCKER_STREAM.length - 1;
      let backslashes = 0;
      while (bytes[last - 1 - backslashes] === BACKSLASH) backslashes++;
      return bytes[last] !== LOWER_N || backslashes % 2 === 0;
    },
  },
  timestamps: {
    findPayload: (bytes, start, end) =>
      find(SPACE, bytes, isDigit(bytes[start]!) ? start : afterContainer(bytes, start, end), end) + 1,
    findStream: () => NO_FIT,
    isPartial: () => false,
  },
  compose: {
    findPayload: afterContainer,
    findStream: () => NO_FIT,
    isPartial: () => false,
  },
};

/** A record is a line, the parts that complete it, and any stack trace that follows. Two streams never mix. */
export function wrappedFraming(plan: WrappedPlan, inner: RecordReader, times: TimeReader): Framing {
  const anatomy = ANATOMIES[plan.wrapper];
  const wrapper = WRAPPERS[plan.wrapper];
  const head: Head = { timeMs: NaN, level: 0, messageStart: -1 };

  function hasHeader(text: string): boolean {
    const bytes = encoder.encode(text);
    return inner.framing.kind === 'headed' && inner.head!(bytes, 0, bytes.length, head, 0);
  }

  /** The end of the line at `from` and of the parts that complete it, or NO_FIT. */
  function endOfParts(bytes: Uint8Array, from: number, to: number, atEnd: boolean): number {
    let streamLetter: number | undefined;
    for (let start = from; ;) {
      const end = endOfLine(bytes, start, to, atEnd);
      if (end === NO_FIT || !plan.partials) return end;
      const stream = anatomy.findStream(bytes, start, end);
      const letter = stream === NO_FIT ? 0 : bytes[stream + 'std'.length];
      if (letter !== (streamLetter ??= letter)) return start - 1;
      if (stream === NO_FIT || !anatomy.isPartial(bytes, stream) || (atEnd && end + 1 >= to)) return end;
      start = end + 1;
    }
  }

  function payloadOf(bytes: Uint8Array, start: number, to: number): number {
    return anatomy.findPayload(bytes, start, Math.min(to, start + MAX_PREFIX_BYTES));
  }

  /**
   * Spares most lines from being decoded: a trace starts with an indented or blank line, with a word just before an
   * indented one, or with an exception's name, which may be on the record's own line.
   */
  function mayStartTrace(bytes: Uint8Array, from: number, start: number, to: number): boolean {
    const payload = payloadOf(bytes, start, to);
    if (payload >= to) return false;
    if (isIndented(bytes, payload) || isBlank(bytes, payload) || mayNameException(bytes, payload, to)) return true;
    if (mayNameException(bytes, payloadOf(bytes, from, to), to)) return true;
    const next = isLetter(bytes[payload]!) ? endOfLine(bytes, start, to, false) + 1 : 0;
    return next > 0 && isIndented(bytes, payloadOf(bytes, next, to));
  }

  function follows({ fields: earlier }: Unwrapped, { fields }: Unwrapped): boolean {
    const pauseMs = times.readText(String(fields.time)) - times.readText(String(earlier.time));
    return fields.stream === earlier.stream && fields.container === earlier.container && !(pauseMs > MAX_PAUSE_MS);
  }

  function endOfTrace(bytes: Uint8Array, from: number, recordEnd: number, to: number, atEnd: boolean): number {
    function lineAt(start: number): (Unwrapped & { end: number }) | undefined {
      const end = endOfLine(bytes, start, to, atEnd);
      const line =
        end === NO_FIT ? undefined : wrapper.unwrap(decoder.decode(bytes.slice(start, end)).replace(/\r$/, ''));
      return line && !(line.partial && plan.partials) ? { ...line, end } : undefined;
    }
    let last = lineAt(from);
    if (last?.end !== recordEnd || last.payload.startsWith('{')) return recordEnd;
    const trace = new StackTrace(last.payload, hasHeader);
    let traceEnd = recordEnd;
    for (let line = lineAt(recordEnd + 1); line && follows(last, line);) {
      const next = lineAt(line.end + 1);
      const verdict = trace.judge(line.payload, next && follows(line, next) ? next.payload : '');
      if (verdict === 'other') return traceEnd;
      if (verdict === 'part') traceEnd = line.end;
      [last, line] = [line, next];
    }
    // Where the bytes run out first, the trace may go on, so its unsure lines must not start records.
    return !atEnd && endOfLine(bytes, last.end + 1, to, false) === NO_FIT ? last.end : traceEnd;
  }

  return {
    kind: 'custom',
    next(bytes, from, to, atEnd, out) {
      while (from < to && bytes[from]! <= SPACE) from++;
      let end = endOfParts(bytes, from, to, atEnd);
      if (end === NO_FIT) return false;
      if (mayStartTrace(bytes, from, end + 1, to)) end = endOfTrace(bytes, from, end, to, atEnd);
      out.start = from;
      out.end = bytes[end - 1] === RETURN ? end - 1 : end;
      return true;
    },
  };
}
