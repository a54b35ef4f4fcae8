import type { RecordReader } from '../formats/format.ts';
import { scalarOf } from '../formats/scalar.ts';

/** The names of a regular expression's groups. Throws when it is not one, or has none. */
export function extractedNames(source: string): string[] {
  let groups: object | undefined;
  try {
    // The empty first alternative matches at once, and a match lists every group.
    groups = new RegExp(`|${new RegExp(source).source}`).exec('')?.groups;
  } catch (error) {
    throw new Error(`${(error as Error).message}. Correct the expression to extract.`, { cause: error });
  }
  if (!groups) throw new Error(`/${source}/ extracts nothing. Name a group, as in took (?<took>\\d+)ms.`);
  return Object.keys(groups);
}

export interface Extract {
  expression: RegExp;
  names: string[];
}

export function compileExtract(source: string): Extract {
  return { names: extractedNames(source), expression: new RegExp(source) };
}

/** The named groups that match a record's message, or else its whole text. */
export function groupsIn(
  { expression }: Extract,
  message: string,
  text: () => string,
): Record<string, string | undefined> {
  return (expression.exec(message) ?? expression.exec(text()))?.groups ?? {};
}

export function withExtracts(reader: RecordReader, extracts: Extract[]): RecordReader['parse'] {
  return (text, byteOffset) => {
    const record = reader.parse(text, byteOffset);
    for (const extract of extracts) {
      for (const [name, value] of Object.entries(groupsIn(extract, record.message, () => text))) {
        if (value !== undefined) record.fields[name] = scalarOf(value);
      }
    }
    return record;
  };
}
