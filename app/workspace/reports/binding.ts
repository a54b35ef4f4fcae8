// Which log a report or a walk was made on. Record indexes mean nothing in any other.
import * as z from 'zod';
import { recordsAt } from '../../log/records-at.ts';
import { wallClock } from '../../log/time/clock-text.ts';
import type { OpenedLog } from '../log-slot.ts';

const EDGE_CHARS = 200;

export const bindingSchema = z.object({
  name: z.string(),
  records: z.int().nonnegative(),
  firstMs: z.number().nullable(),
  lastMs: z.number().nullable(),
  /** A hash of how its first and last records begin, which survives a new name and another time zone. */
  edges: z.string(),
});
export type Binding = z.infer<typeof bindingSchema>;

/** In a log that has only `grown`, every index still means what it did. */
export type Fit = 'same' | 'grown' | 'other';

export async function bindingTo(opened: OpenedLog): Promise<Binding> {
  await opened.log.ready;
  const { records, firstMs, lastMs } = opened.log.state.get();
  return { name: opened.name, records, firstMs, lastMs, edges: await hashEdges(opened, records) };
}

/** What was written by hand, with no binding, fits any log. */
export async function fitOf(binding: Binding | undefined, opened: OpenedLog): Promise<Fit> {
  if (!binding) return 'same';
  await opened.log.ready;
  const { records } = opened.log.state.get();
  if (records < binding.records || (await hashEdges(opened, binding.records)) !== binding.edges) return 'other';
  return records === binding.records ? 'same' : 'grown';
}

export function describeBinding({ name, records }: Pick<Binding, 'name' | 'records'>): string {
  return `${name} (${records.toLocaleString('en')} ${records === 1 ? 'record' : 'records'})`;
}

/** What an export says about the log that it shows. */
export function factsOf({ log, name, zone }: OpenedLog): { label: string; text: string }[] {
  const { records, firstMs, lastMs } = log.state.get();
  const facts = [{ label: 'Log', text: describeBinding({ name, records }) }];
  if (firstMs === null || lastMs === null) return facts;
  const [first, last] = [wallClock(firstMs, zone), wallClock(lastMs, zone)];
  const end = `${last.date === first.date ? '' : `${last.date} `}${last.time.slice(0, 8)}`;
  return [...facts, { label: `Time (${zone})`, text: `${first.date} ${first.time.slice(0, 8)} – ${end}` }];
}

async function hashEdges({ log }: OpenedLog, records: number): Promise<string> {
  const edges = await recordsAt(log, records > 0 ? [0, records - 1] : []);
  const starts = edges.map(({ text }) => text.replaceAll('\r', '').slice(0, EDGE_CHARS));
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(starts.join('\n')));
  return new DataView(digest).getUint32(0).toString(16).padStart(8, '0');
}
