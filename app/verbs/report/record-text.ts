import type { LogRecord } from '../../log/record.ts';

/** A line of JSON is hard to read, and its stack harder, so it is set out a field a line. Other text stays as it is. */
export function readableText({ text, fields, clippedBytes, problem }: LogRecord): string {
  const entries = Object.entries(fields);
  if (!/^\{.*\}$/.test(text) || entries.length === 0 || clippedBytes || problem) return text;
  const width = entries.reduce((most, [name]) => Math.max(most, name.length), 0) + 2;
  return entries
    .map(([name, value]) => name.padEnd(width) + String(value).replaceAll('\n', `\n${' '.repeat(width)}`))
    .join('\n');
}
