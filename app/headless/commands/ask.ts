import { Command, InvalidArgumentError, Option } from 'commander';
import { permissionMode } from '../../../protocol/policy.ts';
import { UsageError } from '../../log/usage-error.ts';
import type { AskFlags } from '../ask/flags.ts';
import type { Host } from '../host.ts';
import { LOGS_HELP } from '../log-options.ts';
import { withScriptedOptions } from '../scripted-options.ts';

const FINGERPRINT = /^[0-9a-f]{16,}$/;

export const command = (host: Host): Command =>
  withScriptedOptions(new Command('ask'))
    .description('put one question about a log to Claude Code, with no window')
    .usage('[options] <question> [logs...]')
    .argument('[question]', 'what to ask')
    .argument('[logs...]', LOGS_HELP)
    .option('--folder <folder>', 'let Claude Code read this folder, in place of an empty one; needs --trust')
    .option('--trust [fingerprint]', 'trust the folder; Full needs the fingerprint that its refusal prints')
    .addOption(new Option('--profile <name>', 'what Claude Code may do').choices(['safe', 'full']))
    .addOption(new Option('--mode <name>', 'Full’s permission mode').choices(permissionMode.options))
    .option('--model <name>', 'the model to ask')
    .option('--max-usd <amount>', 'stop when the conversation has cost this much', parseUsd)
    .option('--resume <id>', 'go on with an earlier conversation')
    .option('--claude <path>', 'the claude to run')
    .addOption(
      new Option('--in-app', 'ask through the Messages API with your own key, without Claude Code').conflicts([
        'profile',
        'mode',
        'folder',
        'trust',
        'claude',
      ]),
    )
    .option('--json', 'print the transcript, an entry a line, which the window can import')
    .addHelpText('after', `\nExample:\n  inquest ask 'Why did checkout start failing?' app.log`)
    .action(async (first: string | undefined, rest: string[], given: AskFlags) => {
      const { words, flags } = withBareTrust(first === undefined ? [] : [first, ...rest], given);
      const [question = '', ...names] = words;
      if (question.trim() === '')
        throw new UsageError('Give a question, as in: inquest ask "What went wrong?" app.log');
      if (flags.mode && flags.profile !== 'full') throw new UsageError('--mode needs --profile full.');
      const [{ withScripted }, { askOnce }] = await Promise.all([
        import('../scripted.ts'),
        import('../ask/ask-once.ts'),
      ]);
      await withScripted(host, names, flags, (scripted) => askOnce(scripted, question, flags, names.includes('-')));
    });

function parseUsd(text: string): number {
  const usd = Number(text.replace(/^\$/, ''));
  if (usd > 0 && Number.isFinite(usd)) return usd;
  throw new InvalidArgumentError('It takes an amount of dollars above zero, such as 0.50.');
}

/** A bare `--trust` takes the question or the log that follows it for its value. This puts that word back. */
function withBareTrust(words: string[], flags: AskFlags): { words: string[]; flags: AskFlags } {
  const { trust } = flags;
  const place = process.argv.indexOf('--trust');
  if (typeof trust !== 'string' || FINGERPRINT.test(trust) || place === -1) return { words, flags };
  const comesFirst = !process.argv.slice(0, place).includes(words[0] ?? '');
  return { words: words.toSpliced(comesFirst ? 0 : words.length, 0, trust), flags: { ...flags, trust: true } };
}
