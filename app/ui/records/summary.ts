import type { LogRecord } from '../../log/record.ts';

/** More than the widest row shows. */
const ROW_CHARS = 320;
export const TIME_OR_LEVEL =
  /^@?(?:t|ts|time|timestamp|date|datetime|(?:log|event|end)Time|l|lvl|level|severity|levelname|log\.level)$/i;

/** Whether a record's lines are its structure, as in indented JSON or an audit log, rather than text that runs on. */
export const isDocument = (text: string): boolean => /^\s*(?:\{\s*\n|(?:#.*\n\s*)?eventLogRecord:)/.test(text);

export interface Summary {
  message: string;
  /** The fields that the row does not show otherwise, as `name=value`. */
  rest: string;
  /** How many lines the record has besides its first. */
  moreLines: number;
}

/** A record as one line. The `constant` fields say the same in every record, so they come last. */
export function summarise({ message, text, fields }: LogRecord, columns: string[], constant: Set<string>): Summary {
  const line = (message.trim() || (Object.keys(fields).length > 0 ? '' : text)).slice(0, ROW_CHARS).split('\n', 1)[0]!;
  let rest = '';
  const names = Object.keys(fields).filter((name) => fields[name] !== null);
  for (const name of names.toSorted((a, b) => Number(constant.has(a)) - Number(constant.has(b)))) {
    if (line.length + rest.length > ROW_CHARS) break;
    const value = String(fields[name]).slice(0, ROW_CHARS);
    const isShown =
      columns.includes(name) || TIME_OR_LEVEL.test(name) || fields[name] === message || line.includes(`${name}=`);
    if (!isShown) rest += ` ${name}=${value.split('\n', 1)[0]!.slice(0, 80)}`;
  }
  return { message: line, rest, moreLines: isDocument(text) ? 0 : text.split('\n').length - 1 };
}
