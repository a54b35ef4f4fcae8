import { LEVELS, type FieldValue } from '../../record.ts';
import { CLOSE_BRACE, CLOSE_BRACKET, LINE_FEED, OPEN_BRACE, RETURN, SPACE } from '../../time/ascii.ts';
import type { TimeReader } from '../../time/time-reader.ts';
import type { LayoutPlan } from '../choice.ts';
import type { Framing, Head, HeaderOutline, ParsedRecord, RecordReader } from '../format.ts';
import { jsonFields } from '../keyed/json-lines.ts';
import { LayoutMatcher } from './layout-matcher.ts';
import { layoutOutline } from './layout-outline.ts';
import { levelHint } from './level-hint.ts';
import { NO_LEVEL, levelCode } from '../levels.ts';
import { NO_FIT, afterLiteral } from './line-scan.ts';
import { addPairs } from './pairs.ts';
import { firstLine } from '../sample.ts';
import { newFields, scalarOf } from '../scalar.ts';
import { SecondLine } from './second-line.ts';
import { structuredRecord } from '../keyed/structured.ts';

const JSON_STARTS_TRIED = 4;
const TWO_LINES = /^[^\n]*\n?[^\n]*/;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

const scratch = new Uint8Array(16 * 1024);

/** Good until the next call. */
function bytesOf(line: string): Uint8Array {
  if (line.length * 3 > scratch.length) return encoder.encode(line);
  return scratch.subarray(0, encoder.encodeInto(line, scratch).written);
}

/** A header's field, in which a dash stands for no value. */
function headerValue(raw: string): FieldValue {
  const text = raw.trim();
  return text === '-' ? null : scalarOf(text);
}

/** Reads text whose records start with a header that fits a layout. */
export function layoutReader(plan: LayoutPlan, times: TimeReader): RecordReader {
  const second = plan.secondLine && new SecondLine(plan.layout, plan.secondLine);
  const matcher = new LayoutMatcher(second ? [...plan.layout, '{message:from}'] : plan.layout, times, plan.guests);
  const { names, spans } = matcher;
  const messageSlot = names.indexOf('message');
  const details = plan.details === undefined ? undefined : new RegExp(plan.details, 'm');
  const jsonKeys = plan.jsonKeys && { ...plan.jsonKeys, time: [] };

  function jsonBody(bytes: Uint8Array, start: number, end: number): ParsedRecord | undefined {
    if (!jsonKeys || bytes[start] !== OPEN_BRACE) return undefined;
    const text = decoder.decode(bytes.slice(start, end));
    const fields = jsonFields(text);
    return fields && structuredRecord(fields, text, times, jsonKeys);
  }

  function head(bytes: Uint8Array, start: number, end: number, out: Head, _byteOffset = 0, limit = end): boolean {
    if (!matcher.match(bytes, start, end)) return false;
    const body = jsonBody(bytes, matcher.end, end);
    out.timeMs = matcher.timeMs;
    out.level = body?.level ? levelCode(body.level) : matcher.level || levelHint(bytes, matcher.end, end);
    if (messageSlot >= 0 && (second || !matcher.complete || spans[2 * messageSlot]! < 0)) {
      if (spans[2 * messageSlot]! < 0) spans[2 * messageSlot] = matcher.end;
      spans[2 * messageSlot + 1] = end;
    }
    if (matcher.end === end && second?.find(bytes, end, limit)) {
      out.level ||= second.level;
      spans[2 * messageSlot] = second.messageStart;
      spans[2 * messageSlot + 1] = second.messageEnd;
    }
    out.messageStart = body || details || (plan.trailingJson && mayEndInJson(bytes, end)) ? -1 : matcher.end;
    return true;
  }

  /** Where each line is a record, one with no header is all message. */
  function headOrNone(bytes: Uint8Array, start: number, end: number, out: Head): boolean {
    if (head(bytes, start, end, out)) return true;
    if (jsonKeys || details || plan.trailingJson || messageSlot >= 0) return false;
    spans.fill(-1);
    out.timeMs = NaN;
    out.level = levelHint(bytes, start, end);
    out.messageStart = start;
    return true;
  }

  function headerOutline(line: string): HeaderOutline | undefined {
    const outline = layoutOutline(matcher, line, headerValue);
    if (!outline || (jsonKeys && line[outline.messageStart] === '{')) return undefined;
    return messageSlot < 0 || outline.find('message') ? outline : undefined;
  }

  function readMessage(line: string, endsInBracket: boolean): Pick<ParsedRecord, 'message' | 'fields'> {
    const read = plan.trailingJson && endsInBracket ? splitTrailingJson(line) : { message: line, fields: newFields() };
    addPairs(read.message, read.fields, names);
    return read;
  }

  function parse(text: string): ParsedRecord {
    const line = firstLine(text);
    const opening = second ? TWO_LINES.exec(text)![0] : line;
    const bytes = bytesOf(opening);
    const isAscii = bytes.length === opening.length;
    const lineEnd = !second ? bytes.length : isAscii ? line.length : encoder.encode(line).length;
    const slice = (start: number, end = lineEnd): string =>
      isAscii ? opening.slice(start, end) : decoder.decode(bytes.subarray(start, end));
    const found: Head = { timeMs: NaN, level: NO_LEVEL, messageStart: 0 };
    const headed = head(bytes, 0, lineEnd, found, 0, bytes.length);
    const groups = details?.exec(text)?.groups ?? {};
    if (groups.timestamp && Number.isNaN(found.timeMs)) found.timeMs = times.readText(groups.timestamp);
    const timed = !Number.isNaN(found.timeMs);
    const fraction = timed ? times.fraction() : undefined;
    const messageStart = headed ? matcher.end : 0;
    let { message, fields } =
      jsonBody(bytes, messageStart, lineEnd) ?? readMessage(slice(messageStart), mayEndInJson(bytes, lineEnd));

    const set = (name: string, raw: string): void => {
      if (name === 'message') message = raw;
      else fields[name] = headerValue(raw);
    };
    for (let slot = 0; headed && slot < names.length; slot++) {
      if (spans[2 * slot]! >= 0) set(names[slot]!, slice(spans[2 * slot]!, spans[2 * slot + 1]));
    }
    for (const name in groups) if (groups[name] !== undefined) set(name, groups[name]);
    const level = LEVELS[(headed ? found.level : levelHint(bytes, 0, lineEnd)) - 1] ?? null;
    return {
      timeMs: timed ? found.timeMs : null,
      fraction,
      level,
      event: fields.event === undefined || fields.event === null ? null : String(fields.event),
      message,
      fields,
    };
  }

  // `head` sees one line, and so cannot tell a time that is on a later one.
  if (plan.details?.includes('<timestamp>')) return { framing: wholeRecords(matcher, plan.preamble), parse };
  return {
    framing: { kind: plan.multiline ? 'headed' : 'lines' },
    parse,
    head: plan.multiline ? head : headOrNone,
    headerOutline: second || details || plan.trailingJson ? undefined : headerOutline,
    headerFields: names,
    headerSpans: spans,
    headerValue,
  };
}

function wholeRecords(matcher: LayoutMatcher, preamble: string | undefined): Framing {
  const opening = preamble === undefined ? undefined : encoder.encode(preamble);
  return {
    kind: 'custom',
    next(bytes, from, to, atEnd, out) {
      while (from < to && (bytes[from] === LINE_FEED || bytes[from] === RETURN)) from++;
      let recordEnd = from;
      const ownLines = opening && afterLiteral(bytes, from, to, opening) !== NO_FIT ? 2 : 1;
      for (let start = from, line = 1; start < to; line++) {
        const feed = bytes.subarray(0, to).indexOf(LINE_FEED, start);
        if (feed < 0 && !atEnd) return false;
        const end = feed < 0 ? to : bytes[feed - 1] === RETURN ? feed - 1 : feed;
        if (line > ownLines && matcher.match(bytes, start, end)) break;
        if (end > start) recordEnd = end;
        start = feed < 0 ? to : feed + 1;
        if (start === to && !atEnd) return false;
      }
      out.start = from;
      out.end = recordEnd;
      return recordEnd > from;
    },
  };
}

export function mayEndInJson(bytes: Uint8Array, end: number): boolean {
  const last = bytes[end - 1] === SPACE ? bytes[end - 2] : bytes[end - 1];
  return last === CLOSE_BRACE || last === CLOSE_BRACKET;
}

/** Monolog writes `[]` for a context that is empty. */
function splitTrailingJson(line: string): Pick<ParsedRecord, 'message' | 'fields'> {
  const text = line.trimEnd().replace(/(?: \[\]){1,2}$/, '');
  let tries = JSON_STARTS_TRIED;
  for (const { index } of text.matchAll(/\s\{"/g)) {
    const fields = jsonFields(text.slice(index + 1));
    if (fields) return { message: text.slice(0, index), fields };
    if (--tries === 0) break;
  }
  return { message: text, fields: newFields() };
}
