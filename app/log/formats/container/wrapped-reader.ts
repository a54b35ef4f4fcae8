import type { TimeReader } from '../../time/time-reader.ts';
import type { WrappedPlan } from '../choice.ts';
import type { Head, ParsedRecord, RecordReader } from '../format.ts';
import { layoutReader, mayEndInJson } from '../layout/layout-reader.ts';
import { levelHint } from '../layout/level-hint.ts';
import { scalarOf, unescaped } from '../scalar.ts';
import { wrappedFraming } from './wrapped-framing.ts';
import { FIND_PAYLOAD, type Payload } from './wrapped-lines.ts';
import { wrappedOutline } from './wrapped-outline.ts';
import { WRAPPERS, type Unwrapped } from './wrappers.ts';

const ANY_TEXT = [
  ['{time}~', '[{time}~', ''],
  ['{level}~', ''],
];

const joinedPayload = (parts: Unwrapped[]): string => parts.map((part) => part.payload).join('');

/** Reads a container's output: the time is the runtime's, and the rest comes from the line inside, in its own format. */
export function wrappedReader(plan: WrappedPlan, inner: RecordReader, times: TimeReader): RecordReader {
  const wrapper = WRAPPERS[plan.wrapper];
  const isDocker = plan.wrapper === 'docker';
  const anyText = layoutReader({ kind: 'layout', layout: ANY_TEXT, multiline: false }, times);

  function partsOf(text: string): Unwrapped[] {
    const parts: Unwrapped[] = [];
    for (const line of text.includes('\n') ? text.split(/\r?\n/) : [text]) {
      parts.push(wrapper.unwrap(line) ?? { payload: line, partial: false, fields: {} });
      if (!plan.partials || !parts.at(-1)!.partial) break;
    }
    return parts;
  }

  function rejoined(text: string): string {
    const parts = text.includes('\n') ? partsOf(text) : [];
    return parts.length > 1 ? wrapper.wrap!(joinedPayload(parts), parts[0]!.fields) : text;
  }

  function parse(text: string, byteOffset: number): ParsedRecord {
    const parts = partsOf(text);
    const payload = joinedPayload(parts);
    const asInner = inner.parse(payload, byteOffset);
    // A container prints what it likes, so a line in another format is no fault.
    const record =
      asInner.problem && Object.keys(asInner.fields).length === 0 ? anyText.parse(payload, byteOffset) : asInner;
    const { fields } = parts[0]!;
    for (const name in fields) if (name !== 'time') record.fields[name] = fields[name]!;
    const timeMs = 'time' in fields ? times.readText(String(fields.time)) : NaN;
    if (Number.isNaN(timeMs)) return record;
    record.timeMs = timeMs;
    record.fraction = times.fraction();
    return record;
  }

  const reader: RecordReader = {
    framing: wrappedFraming(plan, inner, times),
    escapes: isDocker ? 'backslash' : inner.escapes,
    rejoined: plan.partials ? rejoined : undefined,
    parse,
  };
  if (inner.outline) return { ...reader, outline: (text) => wrappedOutline(text, plan.wrapper, inner, times) };
  return inner.head ? { ...reader, ...wrappedHead(plan.wrapper, inner, times) } : reader;
}

/** The inner reader's quick path, on the line inside. */
function wrappedHead(wrapper: WrappedPlan['wrapper'], inner: RecordReader, times: TimeReader): Partial<RecordReader> {
  const findPayload = FIND_PAYLOAD[wrapper];
  const payload: Payload = { bytes: new Uint8Array(), start: 0, end: 0, timeMs: NaN, labelStart: 0, labelEnd: 0 };
  const { headerFields: innerFields = [], headerSpans: innerSpans = new Int32Array() } = inner;
  const headerFields = [...innerFields, wrapper === 'docker' || wrapper === 'cri' ? 'stream' : 'container'];
  const spans = new Int32Array(2 * headerFields.length);

  /** An escape in the rest of the line would hide its pairs, and its end. */
  function moveIntoLine(places: Int32Array, out: Head): void {
    for (let at = 0; at < innerSpans.length; at++) if (spans[at]! >= 0) spans[at] = places[spans[at]!]!;
    const start = places[out.messageStart]!;
    out.messageStart = places[payload.end]! - start === payload.end - out.messageStart ? start : -1;
  }

  function head(bytes: Uint8Array, start: number, end: number, out: Head, byteOffset: number): boolean {
    if (!findPayload(bytes, start, end, times, payload)) return false;
    const headed = inner.head!(payload.bytes, payload.start, payload.end, out, byteOffset);
    if (!headed) {
      if (mayEndInJson(payload.bytes, payload.end)) return false;
      out.timeMs = NaN;
      out.messageStart = innerFields.includes('message') ? -1 : payload.start;
      out.level = levelHint(payload.bytes, payload.start, payload.end);
    }
    if (wrapper !== 'compose') out.timeMs = payload.timeMs;
    for (let at = 0; at < innerSpans.length; at++) spans[at] = headed ? innerSpans[at]! : -1;
    if (payload.places && out.messageStart >= 0) moveIntoLine(payload.places, out);
    spans[innerSpans.length] = payload.labelStart;
    spans[innerSpans.length + 1] = payload.labelEnd;
    return true;
  }
  const isQuoted = wrapper === 'docker';
  const { headerValue = scalarOf } = inner;
  return {
    head,
    headerFields,
    headerSpans: spans,
    headerValue: isQuoted ? (raw) => headerValue(unescaped(raw)) : headerValue,
    isQuoted,
  };
}
