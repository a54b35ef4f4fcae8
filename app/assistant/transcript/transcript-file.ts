// A transcript as a file: JSON lines, which can be imported again, or Markdown, for people.
import * as z from 'zod';
import { fenced, literal } from '../../workspace/reports/export/markdown-text.ts';
import { unverifiedIn } from './citations.ts';
import { describeCall, describeEnd } from './entry-words.ts';
import { type Entry, entrySchema } from './entry.ts';

const FILE_VERSION = 1;

const firstLine = z.object({ kind: z.literal('conversation'), version: z.int().positive(), title: z.string() });

/** The line that opens a transcript in JSON lines. Each line after it is an entry. */
export function headingOf(id: string, title: string): object {
  return { kind: 'conversation', version: FILE_VERSION, id, title };
}

export function toJsonLines(id: string, title: string, entries: readonly Entry[]): string {
  return [headingOf(id, title), ...entries].map((line) => `${JSON.stringify(line)}\n`).join('');
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** The output of several turns may be joined, each with its own first line. */
export function fromJsonLines(text: string): { title: string; entries: Entry[] } {
  let title: string | undefined;
  const entries: Entry[] = [];
  for (const [position, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue;
    const value = parseLine(line.trim());
    const heading = firstLine.safeParse(value).data;
    if (heading && heading.version > FILE_VERSION) {
      throw new Error('That transcript was written by a newer Inquest. Update Inquest to import it.');
    }
    title ??= heading?.title;
    if (title === undefined) break;
    if (heading) continue;
    const entry = entrySchema.safeParse(value).data;
    if (!entry) throw new Error(`Line ${position + 1} is not an entry of a transcript, so nothing was imported.`);
    entries.push({ ...entry, id: entries.length });
  }
  if (title !== undefined) return { title, entries };
  throw new Error(
    'That is not an Inquest transcript. Choose one exported as JSON lines, or written by `inquest ask --json`.',
  );
}

/** A log can steer a model's Markdown, so raw HTML and images, which a viewer would fetch, are turned into text. */
async function withoutMarkup(markdown: string): Promise<string> {
  const { lexer, walkTokens } = await import('marked');
  let active = false;
  void walkTokens(lexer(markdown), ({ type }) => void (active ||= type === 'html' || type === 'image'));
  return active ? fenced(markdown) : markdown;
}

async function entryMarkdown(entry: Entry, entries: readonly Entry[]): Promise<string[]> {
  switch (entry.kind) {
    case 'user':
      return [
        `## You, ${new Date(entry.at).toISOString()}`,
        literal(entry.text).replaceAll(/^/gm, '> '),
        ...entry.attachments.flatMap(({ label, text }) => [`Attached: ${literal(label)}`, fenced(text)]),
      ];
    case 'answer': {
      const unverified = unverifiedIn(entry, entries);
      return [
        await withoutMarkup(entry.text),
        ...(entry.cutOff ? ['_Cut off._'] : []),
        ...(unverified.length > 0 ? [`_No verb returned ${literal(unverified.join(', '))}._`] : []),
      ];
    }
    case 'call': {
      const { name, status, note } = describeCall(entry);
      return [
        `**${literal(name)}**: ${status}${note ? `. ${literal(note)}` : ''}`,
        fenced(JSON.stringify(entry.input), 'json'),
        ...(entry.result ? [fenced(entry.result.text)] : []),
      ];
    }
    case 'note':
      return [literal(entry.text).replaceAll(/^/gm, '> ')];
    case 'end':
      return [`_${describeEnd(entry)}_`];
  }
}

export async function toMarkdown(title: string, entries: readonly Entry[]): Promise<string> {
  const blocks = await Promise.all(entries.map((entry) => entryMarkdown(entry, entries)));
  return `${[`# ${literal(title)}`, ...blocks.flat()].join('\n\n')}\n`;
}
