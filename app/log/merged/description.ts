import type { FieldInfo, LogState } from '../log.ts';
import { LEVELS } from '../record.ts';

const EXAMPLES = 5;

/** What the parts' states add up to. The merged log keeps its own phase and counters. */
export function mergeStates(states: LogState[]): Omit<LogState, 'phase' | 'revision' | 'generation'> {
  const sum = (of: (state: LogState) => number): number => states.reduce((total, state) => total + of(state), 0);
  const formats = new Set(states.filter(({ records }) => records > 0).map(({ format }) => format));
  const times = states.flatMap(({ firstMs, lastMs }) => [firstMs ?? [], lastMs ?? []].flat());
  const levels = LEVELS.map((level) => [level, sum((state) => state.levels[level] ?? 0)] as const);
  return {
    format: formats.size > 1 ? 'mixed' : ([...formats][0] ?? states[0]?.format ?? ''),
    files: states.flatMap(({ files }) => files),
    readBytes: sum(({ readBytes }) => readBytes),
    totalBytes: sum(({ totalBytes }) => totalBytes),
    records: sum(({ records }) => records),
    levels: Object.fromEntries(levels.filter(([, count]) => count > 0)),
    firstMs: times.length > 0 ? Math.min(...times) : null,
    lastMs: times.length > 0 ? Math.max(...times) : null,
    following: states.some(({ following }) => following),
    notices: states.flatMap((state) => withFileName(state.notices, state)),
    remarks: states.flatMap((state) => withFileName(state.remarks ?? [], state)),
  };
}

function withFileName(notices: string[], { files: [file] }: LogState): string[] {
  return notices.map((notice) => (!file || notice.includes(file.name) ? notice : `${file.name}: ${notice}`));
}

/** The fields of several logs, each weighted by its number of records. */
export function mergeFields(parts: { fields: FieldInfo[]; records: number }[]): FieldInfo[] {
  const total = parts.reduce((sum, { records }) => sum + records, 0);
  const merged = new Map<string, FieldInfo>();
  for (const { fields, records } of parts) {
    for (const field of fields) {
      const same = merged.get(field.name) ?? { ...field, share: 0, distinct: 0, examples: [] };
      const examples = [...new Set([...same.examples, ...field.examples])];
      const unseen = field.examples.every((example) => !same.examples.includes(example));
      merged.set(field.name, {
        name: field.name,
        type: same.type === field.type ? field.type : 'string',
        share: Math.min(1, same.share + (field.share * records) / Math.max(1, total)),
        distinct: unseen ? same.distinct + field.distinct : Math.max(same.distinct, field.distinct, examples.length),
        examples: examples.slice(0, EXAMPLES),
      });
    }
  }
  return [...merged.values()];
}
