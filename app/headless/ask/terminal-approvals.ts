import { openSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { ReadStream } from 'node:tty';
import type { Approval, Assistant } from '../../assistant/assistant.ts';
import { printable } from '../../log/rendering.ts';

function describe({ sentence, consequence, owner, risk, inputLabel, input, notes }: Approval): string {
  const findings = risk?.findings.map(({ level, reason, evidence }) => `Risk, ${level}: ${reason} (${evidence})`) ?? [];
  const inputLines = (input ?? '').split('\n').map((line) => `  ${line}`);
  const lines = ['', sentence, consequence, `Tool: ${owner}`, ...findings, `${inputLabel}:`, ...inputLines, ...notes];
  return lines.map(printable).join('\n');
}

/** The keyboard is not standard input when that carries the log. */
function openKeyboard(stdinIsLog: boolean): ReadStream | undefined {
  if (!process.stderr.isTTY) return undefined;
  if (!stdinIsLog) return process.stdin.isTTY ? process.stdin : undefined;
  try {
    return new ReadStream(openSync(process.platform === 'win32' ? 'CONIN$' : '/dev/tty', 'r'));
  } catch {
    return undefined;
  }
}

/** Asks about each call on the terminal, and denies it when there is none. Returns what stops it. */
export function approveOnTerminal(assistant: Assistant, stdinIsLog: boolean): () => void {
  const keyboard = openKeyboard(stdinIsLog);
  const lines = keyboard && createInterface({ input: keyboard, terminal: false });
  let canAsk = lines !== undefined;
  let askedId: string | undefined;

  function ask(approval: Approval | null): void {
    if (!approval) return;
    const { id, verb, sentence, risk } = approval;
    if (!canAsk) {
      const way = verb !== null && risk === null ? `with --approve ${verb}` : 'on a terminal';
      assistant.deny(id, `${sentence} Nobody can be asked, so it was denied. Run inquest ask ${way} to allow it.`);
    } else if (id !== askedId) {
      askedId = id;
      process.stderr.write(
        `${describe(approval)}\nAllow once? Anything but yes denies, as does silence for 120 s. [y/N] `,
      );
    }
  }

  lines?.on('line', (line) => {
    const approval = assistant.approval.get();
    if (!approval) return;
    // What was typed before the question could be read is no answer to it.
    if (Date.now() < approval.wakesAt) process.stderr.write('Read it first. Allow once? [y/N] ');
    else if (/^y(es)?$/i.test(line.trim())) assistant.allow(approval.id);
    else assistant.deny(approval.id);
  });
  lines?.on('close', () => {
    canAsk = false;
    ask(assistant.approval.get());
  });
  const stop = assistant.approval.listen(ask);
  return () => {
    stop();
    lines?.close();
    keyboard?.unref();
  };
}
