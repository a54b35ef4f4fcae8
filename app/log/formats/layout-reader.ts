import { LEVELS, type FieldValue } from '../record.ts';
import { CLOSE_BRACE, CLOSE_BRACKET } from '../time/ascii.ts';
import type { TimeReader } from '../time/time-reader.ts';
import type { LayoutPlan } from './choice.ts';
import type { Head, ParsedRecord, RecordReader } from './format.ts';
import { jsonFields } from './json-lines.ts';
import { LayoutMatcher } from './layout-matcher.ts';
import { levelHint } from './level-hint.ts';
import { NO_LEVEL } from './levels.ts';
import { addPairs } from './pairs.ts';
import { firstLine } from './sample.ts';
import { newFields, scalarOf } from './scalar.ts';

const JSON_STARTS_TRIED = 4;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A header's field, in which a dash stands for no value. */
export function headerValue(raw: string): FieldValue {
  const text = raw.trim();
  return text === '-' ? null : scalarOf(text);
}

/** Reads text whose records start with a header that fits a layout. */
export function layoutReader(plan: LayoutPlan, times: TimeReader): RecordReader {
  const matcher = new LayoutMatcher(plan.layout, times);
  const { names, spans } = matcher;
  const messageSlot = names.indexOf('message');
  const details = plan.details === undefined ? undefined : new RegExp(plan.details, 'm');

  function head(bytes: Uint8Array, start: number, end: number, out: Head): boolean {
    if (!matcher.match(bytes, start, end)) return false;
    out.timeMs = matcher.timeMs;
    out.level = matcher.level === NO_LEVEL ? levelHint(bytes, matcher.end, end) : matcher.level;
    if (messageSlot >= 0 && !matcher.complete) {
      if (spans[2 * messageSlot]! < 0) spans[2 * messageSlot] = matcher.end;
      spans[2 * messageSlot + 1] = end;
    }
    out.messageStart = details || (plan.trailingJson && mayEndInJson(bytes, end)) ? -1 : matcher.end;
    return true;
  }

  function parse(text: string): ParsedRecord {
    const bytes = encoder.encode(firstLine(text));
    const fields = newFields();
    const found: Head = { timeMs: NaN, level: NO_LEVEL, messageStart: 0 };
    const headed = head(bytes, 0, bytes.length, found);
    let message = decoder.decode(bytes.subarray(headed ? matcher.end : 0));
    const trailing = plan.trailingJson && mayEndInJson(bytes, bytes.length) ? splitTrailingJson(message) : undefined;
    const pairsText = (message = trailing?.message ?? message);

    for (const [slot, name] of names.entries()) {
      if (!headed || spans[2 * slot]! < 0) continue;
      const raw = decoder.decode(bytes.subarray(spans[2 * slot], spans[2 * slot + 1]));
      if (slot === messageSlot) message = raw;
      else fields[name] = headerValue(raw);
    }
    addPairs(pairsText, fields, names);
    for (const [name, value] of Object.entries(trailing?.fields ?? {})) fields[name] ??= value;
    for (const [name, raw] of Object.entries(details?.exec(text)?.groups ?? {})) {
      if (name === 'message') message = raw;
      else fields[name] = headerValue(raw);
    }

    const timed = !Number.isNaN(found.timeMs);
    return {
      timeMs: timed ? found.timeMs : null,
      fraction: timed ? times.fraction() : undefined,
      level: LEVELS[(headed ? found.level : levelHint(bytes, 0, bytes.length)) - 1] ?? null,
      event: fields.event === undefined || fields.event === null ? null : String(fields.event),
      message,
      fields,
    };
  }

  return {
    framing: { kind: plan.multiline ? 'headed' : 'lines' },
    parse,
    head,
    headerFields: names,
    headerSpans: spans,
    headerValue,
  };
}

function mayEndInJson(bytes: Uint8Array, end: number): boolean {
  const last = bytes[end - 1] === 32 ? bytes[end - 2] : bytes[end - 1];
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
