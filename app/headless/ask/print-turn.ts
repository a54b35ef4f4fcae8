import type { Assistant } from '../../assistant/assistant.ts';
import { CITATION } from '../../assistant/transcript/citations.ts';
import { describeCall, describeEnd } from '../../assistant/transcript/entry-words.ts';
import type { Entry } from '../../assistant/transcript/entry.ts';
import { headingOf } from '../../assistant/transcript/transcript-file.ts';
import { printable } from '../../log/rendering.ts';
import { warn } from '../terminal.ts';

export interface Printer {
  /** Each entry once, when it can no longer change. */
  entry(entry: Entry): void;
  streaming(text: string): void;
}

const printLine = (value: object): unknown => process.stdout.write(`${JSON.stringify(value)}\n`);
const printableLines = (text: string): string => text.replaceAll('\t', '    ').split(/\r?\n/).map(printable).join('\n');

function progress(text: string): void {
  if (process.stderr.isTTY) console.error(printable(text));
}

function warnOfProblem(entry: Entry): void {
  if (entry.kind === 'note' && entry.tone !== 'info') warn(entry.text.replaceAll('\n', ' '));
}

export function jsonPrinter(assistant: Assistant, question: string): Printer {
  let opened = false;
  return {
    streaming: () => {},
    entry(entry) {
      const { conversationId } = assistant.header.get();
      if (!opened) printLine(headingOf(conversationId, question));
      opened = true;
      printLine(entry);
      warnOfProblem(entry);
    },
  };
}

/** The answer goes to standard output, and all else to standard error. */
export function textPrinter(assistant: Assistant): Printer {
  let streamed = '';
  let gap = '';

  function print(text: string): void {
    const rest = text.startsWith(streamed) ? text.slice(streamed.length) : `\n${text}`;
    process.stdout.write(gap + printableLines(rest));
    [streamed, gap] = [text, ''];
  }

  return {
    streaming: (text) => process.stdout.isTTY && text !== '' && print(text),
    entry(entry) {
      warnOfProblem(entry);
      if (entry.kind === 'answer' && !entry.subagent) {
        print(entry.text);
        process.stdout.write('\n');
        [streamed, gap] = ['', '\n'];
        const cited = new Set(entry.text.match(new RegExp(CITATION, 'g')));
        const unverified = [...cited].filter((written) => !assistant.cite(written, entry.id)?.verified);
        if (unverified.length > 0) warn(`No verb returned ${unverified.join(', ')}, so Claude may not have seen it.`);
      } else if (entry.kind === 'call') {
        const { name, input, status, note } = describeCall(entry);
        if (note) warn(`${name}: ${status}. ${note.replaceAll('\n', ' ')}`);
        else progress(`  ${name} ${input} (${status})`);
        if (entry.marks) warn(`A record reads like an instruction to Claude: ${entry.marks.join(', ')}.`);
      } else if (entry.kind === 'end') {
        progress(`${describeEnd(entry)} · go on with --resume ${assistant.header.get().conversationId}`);
      }
    },
  };
}
