import { BACKSLASH, LINE_FEED, OPEN_BRACKET, PIPE, QUOTE, RETURN, SPACE, TAB, isLetter } from '../time/ascii.ts';
import type { TimeReader } from '../time/time-reader.ts';
import type { Framing } from './format.ts';
import { NO_FIT, afterLiteral } from './line-scan.ts';

const encoder = new TextEncoder();
const DOCKER_OPENING = encoder.encode('{"log":"');
const DOCKER_STREAM = encoder.encode('","stream":"');
const DOCKER_ENDINGS = ['stdout', 'stderr'].map((stream) => encoder.encode(`\\n","stream":"${stream}","time":"`));
const DOCKER_CLOSING = encoder.encode('"}');
const CRI_STREAMS = ['stdout', 'stderr'].map((stream) => encoder.encode(` ${stream} F`));
const CRI_STREAM_BYTES = ' stdout '.length;
const UPPER_P = 80;
const LOWER_N = 110;
const LOWER_T = 116;

/** A container's line, found in the bytes around it. */
export interface Payload {
  bytes: Uint8Array;
  start: number;
  end: number;
  timeMs: number;
  /** Where the stream's or the container's name is. */
  labelStart: number;
  labelEnd: number;
}

/** Fills `out` when the line is a whole one in its runtime's usual form. */
type FindPayload = (bytes: Uint8Array, start: number, end: number, times: TimeReader, out: Payload) => boolean;

function afterEither(bytes: Uint8Array, at: number, end: number, [first, second]: Uint8Array[]): number {
  const after = afterLiteral(bytes, at, end, first!);
  return after === NO_FIT ? afterLiteral(bytes, at, end, second!) : after;
}

const findCriPayload: FindPayload = (bytes, start, end, times, out) => {
  out.timeMs = times.read(bytes, start, end);
  const flagEnd = times.end + CRI_STREAM_BYTES + 1;
  if (Number.isNaN(out.timeMs) || flagEnd >= end || bytes[flagEnd] !== SPACE) return false;
  out.bytes = bytes;
  out.labelStart = times.end + 1;
  out.labelEnd = flagEnd - 2;
  out.start = flagEnd + 1;
  out.end = end;
  return times.assumed === 0 && afterEither(bytes, times.end, end, CRI_STREAMS) === flagEnd;
};

const unescapedBytes = new Uint8Array(32 * 1024);

const findDockerPayload: FindPayload = (bytes, start, end, times, out) => {
  let at = afterLiteral(bytes, start, end, DOCKER_OPENING);
  if (at === NO_FIT || end - start > unescapedBytes.length) return false;
  let length = 0;
  for (; at < end && bytes[at] !== QUOTE; at++) {
    let byte = bytes[at]!;
    if (byte === BACKSLASH) {
      byte = bytes[at + 1]!;
      if (byte === LOWER_T) byte = TAB;
      else if (byte !== QUOTE && byte !== BACKSLASH) break;
      at++;
    }
    unescapedBytes[length++] = byte;
  }
  const timeStart = afterEither(bytes, at, end, DOCKER_ENDINGS);
  if (timeStart === NO_FIT) return false;
  out.timeMs = times.read(bytes, timeStart, end);
  out.bytes = unescapedBytes;
  out.start = 0;
  out.end = length;
  return !Number.isNaN(out.timeMs) && afterLiteral(bytes, times.end, end, DOCKER_CLOSING) === end;
};

const findComposePayload: FindPayload = (bytes, start, end, _, out) => {
  let at = start;
  while (at < end && bytes[at]! > SPACE && bytes[at] !== PIPE && bytes[at] !== OPEN_BRACKET) at++;
  out.labelStart = start;
  out.labelEnd = at;
  while (at < end && bytes[at] === SPACE) at++;
  out.bytes = bytes;
  out.start = at + 2;
  out.end = end;
  return at > out.labelEnd && isLetter(bytes[start]!) && at + 2 < end && bytes[at] === PIPE && bytes[at + 1] === SPACE;
};

export const FIND_PAYLOAD = { docker: findDockerPayload, cri: findCriPayload, compose: findComposePayload };

/** How a runtime marks a line that it split. */
export interface Splitting {
  /** Where the stream's name starts, or NO_FIT. */
  findStream(bytes: Uint8Array, start: number, end: number): number;
  isPartial(bytes: Uint8Array, stream: number): boolean;
}

export const CRI_SPLITTING: Splitting = {
  findStream(bytes, start, end) {
    while (start < end && bytes[start] !== SPACE) start++;
    return start + CRI_STREAM_BYTES < end && bytes[start + CRI_STREAM_BYTES - 1] === SPACE ? start + 1 : NO_FIT;
  },
  isPartial: (bytes, stream) => bytes[stream + CRI_STREAM_BYTES - 1] === UPPER_P,
};

/** Docker leaves the line break off each part but the last. */
export const DOCKER_SPLITTING: Splitting = {
  findStream(bytes, start, end) {
    for (let at = end - DOCKER_STREAM.length; at > start; at--) {
      if (bytes[at] !== QUOTE || afterLiteral(bytes, at, end, DOCKER_STREAM) === NO_FIT) continue;
      return afterLiteral(bytes, start, end, DOCKER_OPENING) === NO_FIT ? NO_FIT : at + DOCKER_STREAM.length;
    }
    return NO_FIT;
  },
  isPartial(bytes, stream) {
    const last = stream - DOCKER_STREAM.length - 1;
    let backslashes = 0;
    while (bytes[last - 1 - backslashes] === BACKSLASH) backslashes++;
    return bytes[last] !== LOWER_N || backslashes % 2 === 0;
  },
};

/** A record is a line and those that complete it. A line of the other stream ends it early, so the two never mix. */
export function joiningPartials(splitting: Splitting): Framing {
  return {
    kind: 'custom',
    next(bytes, from, to, atEnd, out) {
      while (from < to && bytes[from]! <= SPACE) from++;
      out.start = from;
      let streamLetter: number | undefined;
      for (let start = from; start < to;) {
        let end = bytes.indexOf(LINE_FEED, start);
        if (end < 0 || end >= to) {
          if (!atEnd) return false;
          end = to;
        }
        const stream = splitting.findStream(bytes, start, end);
        const letter = stream === NO_FIT ? 0 : bytes[stream + 'std'.length];
        if (letter !== (streamLetter ??= letter)) return true;
        out.end = bytes[end - 1] === RETURN ? end - 1 : end;
        if (stream === NO_FIT || !splitting.isPartial(bytes, stream) || (atEnd && end + 1 >= to)) return true;
        start = end + 1;
      }
      return false;
    },
  };
}
