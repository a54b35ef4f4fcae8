import { readRange, type ByteSource } from '../../bytes.ts';
import { MIB } from '../../limits.ts';
import { HASH, LINE_FEED } from '../../time/ascii.ts';
import type { TimeReader } from '../../time/time-reader.ts';
import type { Finding, TablePlan } from '../choice.ts';
import { linesOf, type SampleLine } from '../sample.ts';
import { planOf } from './table-columns.ts';
import { RowSplitter } from './table-rows.ts';

const FIELDS = /^#fields(?:: |\t)/i;
const ROWS_STUDIED = 60;
const SECTION_BYTES = 16 * 1024;

/** A table whose columns `#Fields:` directives name: IIS, CloudFront, Zeek. Its times are in UTC unless it says otherwise. */
export async function detectW3c(
  lines: SampleLine[],
  source: ByteSource,
  times: TimeReader,
): Promise<Finding | undefined> {
  if (!lines.some(({ text }) => FIELDS.test(text))) return undefined;
  const directives = await directivesIn(source);
  const plans = new Map<string, TablePlan>();
  const sections: [number, TablePlan][] = [];
  for (const [byteOffset, directive] of directives) {
    if (!plans.has(directive)) {
      const below = linesOf(await readRange(source, byteOffset, byteOffset + SECTION_BYTES), true).slice(1);
      const next = below.findIndex(({ text }) => FIELDS.test(text) && text.trim() !== directive);
      plans.set(directive, sectionPlan(directive, next < 0 ? below : below.slice(0, next), times));
    }
    const plan = plans.get(directive)!;
    if (plan !== sections.at(-1)?.[1]) sections.push([byteOffset, plan]);
  }
  const first = sections[0]![1];
  const date = lines.map(({ text }) => /^#(?:Start-)?Date: *(\S+)/.exec(text)?.[1]).find(Boolean);
  const isLocal = lines.some(({ text }) => text.startsWith('#Time Format: Local'));
  const dayMs = times.readText(`${date} 23:58:59 UTC`);
  return {
    name: 'w3c',
    plan: sections.length > 1 ? { ...first, sections } : first,
    times: {
      ...(!isLocal && { zone: 'UTC' }),
      ...(first.columns.includes('date') || Number.isNaN(dayMs) ? {} : { modifiedMs: dayMs }),
    },
  };
}

/** Each `#Fields:` line, by its byte offset. A server writes one whenever it starts, and its columns may have changed. */
async function directivesIn(source: ByteSource): Promise<Map<number, string>> {
  const directives = new Map<number, string>();
  const buffer = new Uint8Array(MIB + SECTION_BYTES);
  for (let position = 0, more = true; more; position += MIB) {
    const bytes = buffer.subarray(0, await source.read(buffer, position));
    more = bytes.length > MIB;
    for (let at = bytes.indexOf(HASH, Math.sign(position)); at >= 0 && at <= MIB; at = bytes.indexOf(HASH, at + 1)) {
      // A byte order mark may come before the first.
      if (bytes[at - 1] !== LINE_FEED && position + at > 3) continue;
      const { text } = linesOf(bytes.subarray(at), true, 1)[0]!;
      if (FIELDS.test(text)) directives.set(position + at, text.trim());
    }
  }
  return directives;
}

function sectionPlan(directive: string, below: SampleLine[], times: TimeReader): TablePlan {
  const data = below.filter(({ text }) => text[0] !== '#').slice(0, ROWS_STUDIED);
  const delimiter = data[0]?.text.includes('\t') ? '\t' : ' ';
  const splitter = new RowSplitter(delimiter);
  const cellsOf = ({ bytes }: SampleLine): string[] => {
    splitter.split(bytes, 0, bytes.length, true);
    return splitter.texts(bytes);
  };
  const columns = directive.split(/\s+/).slice(1);
  const plan = { ...planOf(delimiter, columns, data.map(cellsOf), times), directives: true };
  const path = columns.findIndex((name) => name.startsWith('cs-uri'));
  if (path >= 0) plan.messageColumns = [columns[path - 1] === 'cs-method' ? path - 1 : path, path];
  return plan;
}
