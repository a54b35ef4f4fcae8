import type { ReportDocument } from '../document.ts';

interface Format {
  title: string;
  type: string;
  write(document: ReportDocument): Promise<string | Uint8Array<ArrayBuffer>>;
}

/** By the ending of a file's name. CSV holds one table, so it is given a document of that one part. */
export const FORMATS = {
  pdf: { title: 'PDF', type: 'application/pdf', write: async (document) => (await import('./pdf.ts')).toPdf(document) },
  html: { title: 'HTML', type: 'text/html', write: async (document) => (await import('./html.ts')).toHtml(document) },
  md: {
    title: 'Markdown',
    type: 'text/markdown',
    write: async (document) => (await import('./markdown.ts')).toMarkdown(document),
  },
  csv: { title: 'CSV', type: 'text/csv', write: async (document) => (await import('./csv.ts')).tableCsv(document) },
} satisfies Record<string, Format>;
export type Ending = keyof typeof FORMATS;

export function endingOf(path: string): Ending {
  const ending = (Object.keys(FORMATS) as Ending[]).find((known) => path.toLowerCase().endsWith(`.${known}`));
  if (!ending) throw new Error(`End the file's name in .pdf, .html, .md or .csv, which chooses its format.`);
  return ending;
}
