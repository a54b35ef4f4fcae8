import { TimeReader } from '../time/time-reader.ts';
import type { ParsedRecord } from './format.ts';
import { compilePattern, fits, patternReader } from './pattern-reader.ts';

export type FormatPreview =
  | { ok: false; error: string }
  /** One for each line: the record that it starts, or null when it continues the one before. */
  | { ok: true; records: (ParsedRecord | null)[] };

/** What a user's pattern makes of some lines. A pattern can run for ever, so call this in a worker that can be ended. */
export function previewFormat(pattern: string, lines: string[], zone: string): FormatPreview {
  try {
    const reader = patternReader(pattern, new TimeReader({ zone }));
    const compiled = compilePattern(pattern);
    return { ok: true, records: lines.map((line) => (fits(compiled, line) ? reader.parse(line, 0) : null)) };
  } catch (error) {
    return { ok: false, error: (error as Error).message };
  }
}
