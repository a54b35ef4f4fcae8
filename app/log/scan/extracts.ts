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

/** Adds as fields the named groups that match each record's message, or else its whole text. */
export function withExtracts(reader: RecordReader, sources: string[]): RecordReader['parse'] {
  const expressions = sources.map((source) => new RegExp(source));
  return (text, byteOffset) => {
    const record = reader.parse(text, byteOffset);
    for (const expression of expressions) {
      const groups = (expression.exec(record.message) ?? expression.exec(text))?.groups ?? {};
      for (const [name, value] of Object.entries<string | undefined>(groups)) {
        if (value !== undefined) record.fields[name] = scalarOf(value);
      }
    }
    return record;
  };
}
