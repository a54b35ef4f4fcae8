import {
  BACKSLASH,
  LOWER_T,
  LOWER_U,
  OPEN_BRACKET,
  PIPE,
  QUOTE,
  SPACE,
  TAB,
  UPPER_Z,
  isLetter,
} from '../../time/ascii.ts';
import type { TimeReader } from '../../time/time-reader.ts';
import { NO_FIT, afterLiteral } from '../layout/line-scan.ts';

const encoder = new TextEncoder();
export const DOCKER_OPENING = encoder.encode('{"log":"');
export const DOCKER_STREAM = encoder.encode('","stream":"');
const DOCKER_ENDINGS = ['stdout', 'stderr'].map((stream) => encoder.encode(`\\n","stream":"${stream}","time":"`));
const DOCKER_RETURN = encoder.encode('\\r');
const DOCKER_CODES = ['0026', '003c', '003e'].map((code) => [Number.parseInt(code, 16), encoder.encode(code)] as const);
const DOCKER_CLOSING = encoder.encode('"}');
const CRI_STREAMS = ['stdout', 'stderr'].map((stream) => encoder.encode(` ${stream} F`));
export const CRI_STREAM_BYTES = ' stdout '.length;
const STAMP_BYTES = '2025-03-01T09:04:05.120000000Z'.length;
/** What each byte stands for after a backslash; 0 for those that are left to `parse`. */
const ESCAPED = Object.assign(new Uint8Array(256), { [QUOTE]: QUOTE, [BACKSLASH]: BACKSLASH, [LOWER_T]: TAB });

/** A container's line, found in the bytes around it. */
export interface Payload {
  bytes: Uint8Array;
  /** When `bytes` is an unescaped copy: where each of them, and their end, is in the line. */
  places?: Int32Array;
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
const places = new Int32Array(unescapedBytes.length);

const findDockerPayload: FindPayload = (bytes, start, end, times, out) => {
  let at = afterLiteral(bytes, start, end, DOCKER_OPENING);
  if (at === NO_FIT || end - start > unescapedBytes.length) return false;
  let length = 0;
  for (; at < end && bytes[at] !== QUOTE; at++) {
    let byte = bytes[at]!;
    places[length] = at;
    if (byte === BACKSLASH) {
      const isCode = bytes[at + 1] === LOWER_U;
      byte = isCode ? codeAt(bytes, at + 2) : ESCAPED[bytes[at + 1]!]!;
      if (byte === 0) break;
      at += isCode ? 5 : 1;
    }
    unescapedBytes[length++] = byte;
  }
  const afterReturn = afterLiteral(bytes, at, end, DOCKER_RETURN);
  const timeStart = afterEither(bytes, afterReturn === NO_FIT ? at : afterReturn, end, DOCKER_ENDINGS);
  if (timeStart === NO_FIT) return false;
  out.timeMs = times.read(bytes, timeStart, end);
  out.bytes = unescapedBytes;
  out.places = places;
  out.start = 0;
  out.end = length;
  out.labelEnd = timeStart - '","time":"'.length;
  out.labelStart = out.labelEnd - 'stdout'.length;
  return !Number.isNaN(out.timeMs) && afterLiteral(bytes, times.end, end, DOCKER_CLOSING) === end;
};

/** Docker writes `&`, `<` and `>` as `\u0026`, `\u003c` and `\u003e`. Gives 0 for any other four digits. */
function codeAt(bytes: Uint8Array, at: number): number {
  for (const [byte, code] of DOCKER_CODES) if (afterLiteral(bytes, at, at + 4, code) !== NO_FIT) return byte;
  return 0;
}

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

const findStampedPayload: FindPayload = (bytes, start, end, times, out) => {
  const isLabelled = findComposePayload(bytes, start, end, times, out);
  if (isLabelled) start = out.start;
  else out.labelStart = out.labelEnd = -1;
  out.timeMs = times.read(bytes, start, end);
  out.start = times.end + 1;
  const isUsual = times.end === start + STAMP_BYTES && bytes[times.end - 1] === UPPER_Z && bytes[times.end] === SPACE;
  return !Number.isNaN(out.timeMs) && isUsual && out.start < end;
};

export const FIND_PAYLOAD = {
  docker: findDockerPayload,
  cri: findCriPayload,
  timestamps: findStampedPayload,
  compose: findComposePayload,
};
