import type { TimeReader } from '../../time/time-reader.ts';
import type { WrappedPlan } from '../choice.ts';
import type { Outline, OutlineValue, RecordReader } from '../format.ts';
import { unescaped, verbatim } from '../scalar.ts';

/** A whole line in each runtime's usual form. */
const LINES: Record<WrappedPlan['wrapper'], RegExp> = {
  docker: /^\{"log":"(?<payload>.*)\\n","stream":"std(?<stream>out|err)","time":"(?<time>[^"\\]*)"\}$/d,
  cri: /^(?<time>\d{4}-\S+) std(?<stream>out|err) F (?<payload>.*)$/d,
  timestamps: /^(?:(?<container>[^ |[]+) +\| )?(?<time>\d{4}-\S{14}\.\d{9}Z) (?<payload>.*)$/d,
  compose: /^(?<container>[^ |[]+) +\| (?<payload>.*)$/d,
};

const streamName = (raw: string): string => `std${raw}`;

/** The outline of the line inside, moved to where its values are in the line around it. */
export function wrappedOutline(
  text: string,
  wrapper: WrappedPlan['wrapper'],
  inner: RecordReader,
  times: TimeReader,
): Outline | undefined {
  const { payload, ...own } = LINES[wrapper].exec(text)?.indices?.groups ?? {};
  if (!payload) return undefined;
  const escaped = wrapper === 'docker';
  const raw = text.slice(...payload);
  if (escaped && /\\[nr]|^"|[^\\]"/.test(raw.replaceAll('\\\\', ''))) return undefined;
  const outline = inner.outline?.(escaped ? unescaped(raw) : raw);
  if (!outline) return undefined;

  const positions = [...raw.matchAll(escaped ? /\\u[\da-f]{4}|\\["\\/bft]|[^]/gi : /[^]/g)].map(({ index }) => index);
  const moved = new Map<number, OutlineValue>();
  for (const value of outline.values) {
    const start = payload[0] + (positions[value.start] ?? raw.length);
    const end = payload[0] + (positions[value.end] ?? raw.length);
    let { extent } = value;
    if (escaped) {
      // An escape within a value would need decoding twice, so a value varies only as far as it has none.
      if (extent.kind === 'bracketed' || text.slice(start, end).includes('\\')) return undefined;
      extent = { kind: 'until', stops: `${extent.kind === 'until' ? extent.stops : ''}\\"` };
    }
    moved.set(value.start, { ...value, start, end, extent });
  }

  const outer = new Map<string, OutlineValue>();
  const extent = { kind: 'until', stops: escaped ? '\\"' : ' |[' } as const;
  const readTime = (bytes: Uint8Array, start: number, end: number): number => times.readValue(bytes, start, end);
  for (const [name, at] of Object.entries(own)) {
    if (at)
      outer.set(name, {
        start: at[0],
        end: at[1],
        extent,
        decode: name === 'stream' ? streamName : verbatim,
        readTime,
      });
  }
  return {
    values: [...outer.values(), ...moved.values()].sort((a, b) => a.start - b.start),
    find(field) {
      if (outer.has(field)) return outer.get(field);
      const found = outline.find(field);
      if (typeof found !== 'object') return found;
      const { start, end, extent } = moved.get(found.start)!;
      return { ...found, start, end, extent };
    },
  };
}
