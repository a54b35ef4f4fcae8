import type { TimeReader } from '../time/time-reader.ts';
import type { WrappedPlan } from './choice.ts';
import type { Head, ParsedRecord, RecordReader } from './format.ts';
import { layoutReader } from './layout-reader.ts';
import { levelHint } from './level-hint.ts';
import { findCriPayload, findDockerPayload, isPartialCri, isPartialDocker, joiningPartials, type Payload } from './wrapped-lines.ts';
import { wrappedOutline } from './wrapped-outline.ts';
import { WRAPPERS, type Unwrapped } from './wrappers.ts';

const ANY_TEXT = [
  ['{time}~', '[{time}~', ''],
  ['{level}~', ''],
];

/** Reads a container's output: the time is the runtime's, and the rest comes from the line inside, in its own format. */
export function wrappedReader(plan: WrappedPlan, inner: RecordReader, times: TimeReader): RecordReader {
  const wrapper = WRAPPERS[plan.wrapper];
  const isDocker = plan.wrapper === 'docker';
  const anyText = layoutReader({ kind: 'layout', layout: ANY_TEXT, multiline: false }, times);

  function parse(text: string, byteOffset: number): ParsedRecord {
    const parts = text.split(/\r?\n/).map((line): Unwrapped => wrapper.unwrap(line) ?? { payload: line, partial: false, fields: {} });
    const payload = parts.map((part) => part.payload).join('');
    const asInner = inner.parse(payload, byteOffset);
    // A container prints what it likes, so a line in another format is no fault.
    const record = asInner.problem && Object.keys(asInner.fields).length === 0 ? anyText.parse(payload, byteOffset) : asInner;
    const { fields } = parts[0]!;
    for (const [name, value] of Object.entries(fields)) record.fields[name] ??= value;
    const timeMs = 'time' in fields ? times.readText(String(fields.time)) : NaN;
    return Number.isNaN(timeMs) ? record : { ...record, timeMs, fraction: times.fraction() };
  }

  const findPayload = isDocker ? findDockerPayload : findCriPayload;
  const payload: Payload = { bytes: new Uint8Array(), start: 0, end: 0, timeMs: NaN };

  function head(bytes: Uint8Array, start: number, end: number, out: Head, byteOffset: number): boolean {
    if (!findPayload(bytes, start, end, times, payload)) return false;
    const headed = inner.head?.(payload.bytes, payload.start, payload.end, out, byteOffset);
    if (!headed) out.level = levelHint(payload.bytes, payload.start, payload.end);
    out.timeMs = payload.timeMs;
    out.messageStart = -1;
    return true;
  }

  const reader: RecordReader = {
    framing: plan.partials ? joiningPartials(isDocker ? isPartialDocker : isPartialCri) : { kind: 'lines' },
    escapes: isDocker ? 'backslash' : inner.escapes,
    parse,
  };
  if (plan.wrapper === 'compose') return reader;
  if (inner.outline) return { ...reader, outline: (text) => wrappedOutline(text, isDocker, inner, times) };
  return inner.head ? { ...reader, head } : reader;
}
