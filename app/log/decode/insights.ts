import { z } from 'zod';
import type { TextStep } from './rewrite.ts';

const answer = z.object({ results: z.array(z.array(z.object({ field: z.string(), value: z.string().optional() }))) });

/** An answer has 10,000 rows at most. */
const MAX_ANSWER_CHARS = 256 * 1024 * 1024;

/** Writes the rows of `aws logs get-query-results`, each a list of names and values, as JSON lines. */
export function insightsStep(): TextStep {
  let held = '';
  return (part, caughtUp) => {
    const text = held + part;
    held = caughtUp || text.length > MAX_ANSWER_CHARS ? '' : text;
    return held === '' ? rowLines(text) : '';
  };
}

/** Anything else passes through. */
function rowLines(text: string): string {
  try {
    const { results } = answer.parse(JSON.parse(text));
    const rows = results.map((row) => Object.fromEntries(row.map(({ field, value }) => [field, inUtc(field, value)])));
    return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
  } catch {
    return text;
  }
}

/** Its times are in UTC, and do not say so. */
const inUtc = (field: string, value?: string): string | undefined =>
  field === '@timestamp' ? value?.replace(/^[\d-]+ [\d:.]+$/, '$& UTC') : value;
