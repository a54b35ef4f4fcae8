import { createInterface } from 'node:readline';
import { Command, InvalidArgumentError } from 'commander';
import { UsageError } from '../../log/usage-error.ts';
import type { Call, Outcome } from '../../verbs/dispatcher.ts';
import type { Host } from '../host.ts';
import { LOGS_HELP } from '../log-options.ts';
import { type ScriptedFlags, withScriptedOptions } from '../scripted-options.ts';
import { hint, write } from '../terminal.ts';

interface Flags extends ScriptedFlags {
  verb?: string;
  input?: unknown;
  json?: boolean;
}

export const command = (host: Host): Command =>
  withScriptedOptions(new Command('run'))
    .description('call one verb, or one {"verb", "input"} for each line of standard input')
    .argument('[logs...]', LOGS_HELP)
    .option('--verb <name>', 'the verb to call')
    .option('--input <json>', 'its input', parseJson)
    .option('--json', 'print each reply on one line, as happens anyway in a pipe')
    .addHelpText('after', `\nExample:\n  inquest run app.log --verb aggregate --input '{"groupBy":"level"}'`)
    .action(async (names: string[], flags: Flags) => {
      const { verb, input } = flags;
      if (verb === undefined && input !== undefined) throw new UsageError('--input needs --verb.');
      if (verb === undefined && names.includes('-')) {
        throw new UsageError('Standard input cannot carry both the log and the calls. Name a file, or pass --verb.');
      }
      if (verb === undefined && process.stdin.isTTY)
        hint('Type a call on each line, such as {"verb": "context"}. Ctrl-D ends.');
      const indent = process.stdout.isTTY && !flags.json ? 2 : 0;
      const { withScripted } = await import('../scripted.ts');
      await withScripted(host, names, flags, async ({ dispatcher, approve }) => {
        for await (const call of verb === undefined ? callsOnStdin() : [{ verb, input }]) {
          const outcome = 'ok' in call ? call : await dispatcher.dispatch(call, { kind: 'script', ask: approve });
          if (!outcome.ok) process.exitCode = 1;
          await write(`${JSON.stringify(outcome.ok ? { ok: true, result: outcome.result } : outcome, null, indent)}\n`);
        }
      });
    });

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InvalidArgumentError(`It is not JSON: ${(error as Error).message}.`);
  }
}

/** A line that is no call gets its refusal in turn, so that replies stay in step with lines. */
async function* callsOnStdin(): AsyncGenerator<Call | Outcome> {
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim() === '') continue;
    try {
      const { verb, input } = (parseJson(line.trim()) ?? {}) as Partial<Call>;
      if (typeof verb !== 'string') throw new Error('It has no "verb".');
      yield { verb, input };
    } catch (error) {
      yield { ok: false, error: `${(error as Error).message} Write each call as {"verb": "read", "input": {}}.` };
    }
  }
}
