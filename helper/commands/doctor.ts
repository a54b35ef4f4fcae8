import { styleText } from 'node:util';
import { Command } from 'commander';
import { portOption } from './port-option.ts';

const COLOURS = { ok: 'green', note: 'yellow', problem: 'red' } as const;

export const command: Command = new Command('doctor')
  .description('check Node, Claude Code, its sign-in, the port and the keychain')
  .addOption(portOption())
  .option('--claude <path>', 'the Claude Code to check')
  .option('--json', 'print the result as JSON')
  .addHelpText('after', '\nExample:\n  inquest doctor')
  .action(async ({ port, claude, json }: { port: number; claude?: string; json?: boolean }) => {
    const { checkUp } = await import('../extras/checkup.ts');
    const checks = await checkUp(port, claude);
    const ok = checks.every(({ status }) => status !== 'problem');
    const lines = checks.map(({ name, status, detail }) => {
      const start = status.padEnd(9) + name.padEnd(10);
      const painted = start.replace(status, styleText(COLOURS[status], status, { stream: process.stdout }));
      return painted + detail.replaceAll('\n', `\n${' '.repeat(start.length)}`);
    });
    console.log(json ? JSON.stringify({ ok, checks }) : lines.join('\n'));
    if (!ok) process.exitCode = 1;
  });
