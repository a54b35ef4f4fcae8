import { toCsv } from '../../../log/csv-text.ts';
import { type ReportDocument, tableIn } from '../document.ts';

/** The document's only table, with its values as they were logged or measured. */
export function tableCsv({ parts }: ReportDocument): string {
  const [table, ...others] = parts.flatMap((part) => tableIn(part) ?? []);
  if (!table)
    throw new Error(
      parts.find((part) => part.failure)?.failure ??
        'CSV holds one table, and there is none here. Add a table section first.',
    );
  if (others.length > 0) throw new Error('CSV holds one table, and there are several. Give one’s index as csv.');
  return toCsv([table.columns.map(({ heading }) => heading), ...table.rows.map(({ values }) => values)]);
}
