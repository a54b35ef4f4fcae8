import { OPEN_BRACE } from '../time/ascii.ts';
import type { ParsedRecord, RecordReader } from './format.ts';
import { levelCode } from './levels.ts';
import { firstLine } from './sample.ts';

const decoder = new TextDecoder();

/** JSON or logfmt among which a library prints lines of text. Those that have a time are read as text. */
export function withTextLines(reader: RecordReader, text: RecordReader, isJson: boolean): RecordReader {
  return {
    ...reader,
    parse(line, byteOffset) {
      const record = reader.parse(line, byteOffset);
      if (record.problem === undefined || record.timeMs !== null || (isJson && line[0] === '{')) return record;
      const asText = text.parse(line, byteOffset);
      return asText.timeMs === null ? record : asText;
    },
  };
}

/** Text among which a logger prints JSON. An object with a time and a level is a record, not part of the one above. */
export function withJsonLines(reader: RecordReader, json: RecordReader): RecordReader {
  function logged(line: string, byteOffset: number): ParsedRecord | undefined {
    const record = json.parse(line, byteOffset);
    return record.problem === undefined && record.timeMs !== null && record.level !== null ? record : undefined;
  }
  return {
    ...reader,
    parse: (text, byteOffset) =>
      (text[0] === '{' ? logged(firstLine(text), byteOffset) : undefined) ?? reader.parse(text, byteOffset),
    headerOutline: reader.headerOutline && ((line) => (line[0] === '{' ? undefined : reader.headerOutline!(line))),
    head(bytes, start, end, out, byteOffset, limit) {
      const record = bytes[start] === OPEN_BRACE && logged(decoder.decode(bytes.slice(start, end)), byteOffset);
      if (!record) return reader.head!(bytes, start, end, out, byteOffset, limit);
      Object.assign(out, { timeMs: record.timeMs, level: levelCode(record.level!), messageStart: -1 });
      return true;
    },
  };
}
