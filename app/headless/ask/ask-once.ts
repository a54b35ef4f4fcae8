import type { Assistant } from '../../assistant/assistant.ts';
import type { Entry, EntryOf } from '../../assistant/transcript/entry.ts';
import { openAssistant } from '../../assistant/open-assistant.ts';
import type { Scripted } from '../scripted.ts';
import type { AskFlags } from './flags.ts';
import { jsonPrinter, type Printer, textPrinter } from './print-turn.ts';
import { scriptFrom } from './script.ts';
import { approveOnTerminal } from './terminal-approvals.ts';

const isFinal = (entry: Entry): boolean => entry.kind !== 'call' || entry.state === 'done' || entry.state === 'failed';

/** Prints the entries from `firstId` on, in order, and gives the one that ends the turn. */
function printTurn(assistant: Assistant, printer: Printer, firstId: number): Promise<EntryOf<'end'>> {
  let nextId = firstId;
  assistant.streaming.listen((text) => printer.streaming(text));
  return new Promise((resolve) => {
    assistant.entries.listen((entries) => {
      if (assistant.earlier.get() > nextId) return assistant.showEarlier();
      const unprinted = entries.filter(({ id }) => id >= nextId);
      // A resumed conversation may first end the turn in which it was cut off.
      const askedId = entries.find(({ id, kind }) => id >= firstId && kind === 'user')?.id ?? Infinity;
      const end = unprinted.filter((entry) => entry.kind === 'end').find(({ id }) => id > askedId);
      for (const entry of unprinted) {
        if (!end && !isFinal(entry)) break;
        printer.entry(entry);
        nextId = entry.id + 1;
      }
      if (end) resolve(end);
    });
  });
}

export async function askOnce(
  { workspace, dispatcher }: Scripted,
  question: string,
  flags: AskFlags,
  stdinIsLog: boolean,
): Promise<void> {
  // A log that cannot be read should cost nothing.
  await workspace.logs.current.get()?.log.ready;
  const script = await scriptFrom(flags, workspace);
  const assistant = await openAssistant({ workspace, script, loadDispatcher: async () => dispatcher });
  const stopAsking = approveOnTerminal(assistant, stdinIsLog);
  assistant.question.listen((asked) => asked && assistant.answer(asked, 'cancel'));
  try {
    const printer = flags.json ? jsonPrinter(assistant, question) : textPrinter(assistant);
    const ended = printTurn(assistant, printer, script.resume?.entries.length ?? 0);
    if (flags.profile === 'full') await assistant.start();
    if (assistant.notice.get() !== null || !(await assistant.send(question))) {
      throw new Error(assistant.notice.get() ?? 'That is nothing to ask. Leave out --resume for a new conversation.');
    }
    if ((await ended).outcome !== 'done') process.exitCode = 1;
  } finally {
    stopAsking();
    await assistant.newChat();
    await assistant.close();
  }
}
