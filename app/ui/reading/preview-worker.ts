import { expose } from 'comlink';
import { previewFormat } from '../../log/formats/preview.ts';
import type { FieldValue, LogRecord } from '../../log/record.ts';
import { extractedNames } from '../../log/scan/extracts.ts';
import { isoTime } from '../../log/time/time-text.ts';

/** What an expression makes of some text: a row of values for each piece that it fits, and null for the others. */
export interface Preview {
  names: string[];
  rows: { text: string; values: FieldValue[] | null }[];
}

const previews = {
  format(pattern: string, lines: string[], zone: string): Preview {
    const preview = previewFormat(pattern, lines, zone);
    if (!preview.ok) throw new Error(preview.error);
    const builtIn = ['time', 'level', 'message'];
    const own = [...new Set(preview.records.flatMap((record) => Object.keys(record?.fields ?? {})))].filter(
      (name) => !builtIn.includes(name),
    );
    const rows = preview.records.map((record, at) => ({
      text: lines[at]!,
      values: record && [
        record.timeMs === null ? (record.problem ?? null) : isoTime(record.timeMs),
        record.level,
        record.message,
        ...own.map((name) => record.fields[name] ?? null),
      ],
    }));
    return { names: [...builtIn, ...own], rows };
  },

  extract(source: string, records: Pick<LogRecord, 'message' | 'text'>[]): Preview {
    const names = extractedNames(source);
    const expression = new RegExp(source);
    const rows = records.map(({ message, text }) => {
      const groups = (expression.exec(message) ?? expression.exec(text))?.groups;
      return { text: message, values: groups ? [...names.map((name) => groups[name] ?? null), message] : null };
    });
    return { names: [...names, 'from'], rows };
  },
};

export type Previews = typeof previews;
expose(previews);
