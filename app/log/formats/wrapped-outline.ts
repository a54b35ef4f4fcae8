import type { TimeReader } from '../time/time-reader.ts';
import type { Outline, OutlineValue, RecordReader } from './format.ts';
import { unescaped, verbatim } from './scalar.ts';

const CRI_LINE = /^(?<time>\d{4}-\S+) std(?:out|err) F (?<payload>.*)$/d;
const DOCKER_LINE = /^\{"log":"(?<payload>.*)\\n","stream":"std(?:out|err)","time":"(?<time>[^"\\]*)"\}$/d;

/** The outline of the line inside, moved to where its values are in the line around it. */
export function wrappedOutline(text: string, escaped: boolean, inner: RecordReader, times: TimeReader): Outline | undefined {
  const { time, payload } = (escaped ? DOCKER_LINE : CRI_LINE).exec(text)?.indices?.groups ?? {};
  if (!time || !payload) return undefined;
  const raw = text.slice(...payload);
  if (escaped && /\\[nr]|^"|[^\\]"/.test(raw.replaceAll('\\\\', ''))) return undefined;
  const outline = inner.outline?.(escaped ? unescaped(raw) : raw);
  if (!outline) return undefined;

  const positions = [...raw.matchAll(escaped ? /\\u[\da-f]{4}|\\["\\/bft]|[^]/gi : /[^]/g)].map(({ index }) => index);
  const moved = new Map<number, OutlineValue>();
  for (const value of outline.values) {
    const [start, end] = [value.start, value.end].map((at) => payload[0] + (positions[at] ?? raw.length)) as [number, number];
    if (!escaped) {
      moved.set(value.start, { ...value, start, end });
      continue;
    }
    // An escape within a value would need decoding twice, so a value varies only as far as it has none.
    if (value.extent.kind === 'bracketed' || text.slice(start, end).includes('\\')) return undefined;
    const stops = `${value.extent.kind === 'until' ? value.extent.stops : ''}\\"`;
    moved.set(value.start, { ...value, start, end, extent: { kind: 'until', stops } });
  }
  const timeValue: OutlineValue = {
    start: time[0],
    end: time[1],
    extent: { kind: 'until', stops: escaped ? '\\"' : ' ' },
    decode: verbatim,
    readTime: (bytes, start, end) => times.readValue(bytes, start, end),
  };
  return {
    values: [timeValue, ...moved.values()].sort((a, b) => a.start - b.start),
    find(field) {
      if (field === 'time') return timeValue;
      const found = outline.find(field);
      if (typeof found !== 'object') return field === 'stream' ? 'parse' : found;
      return { ...moved.get(found.start)!, decode: found.decode };
    },
  };
}
