import { Command, Option } from 'commander';
import type { Launch } from '../../protocol/pairing.ts';
import { parsePort, portOption } from './port-option.ts';

interface Flags {
  port: number;
  tunnelPort?: number;
  open: boolean;
  background?: boolean;
  claude?: string;
  follow?: boolean;
}

/** The flags that say how logs are read, which every command that takes logs shares. */
export interface LogOptions<LogFlags> {
  add(command: Command): Command;
  read(flags: LogFlags): Omit<Launch, 'logs'>;
}

export const launchCommand = <LogFlags>(logOptions: LogOptions<LogFlags>): Command =>
  logOptions
    .add(new Command('open'))
    .description('start the helper and open logs, or a project folder, in a window')
    .argument('[logs...]', 'files, folders, cluster URLs, or - for standard input')
    .option('-f, --follow', 'show records as they are written')
    .addOption(portOption())
    .option('--no-open', 'print the address without opening a browser')
    .option('--tunnel-port <number>', 'also answer a browser that comes through `ssh -L` on this port', parsePort)
    .option('--claude <path>', 'the Claude Code to run')
    .addOption(new Option('--background').hideHelp())
    .addHelpText('after', '\nExamples:\n  inquest app.log worker.log.gz\n  kubectl logs -f checkout | inquest -')
    .action(async (names: string[], flags: Flags & LogFlags) => {
      const { port, tunnelPort, open, background, claude: claudePath, follow } = flags;
      const view = { ...logOptions.read(flags), follow };
      const { launchWindow } = await import('../launcher/launch-window.ts');
      await launchWindow(names, view, { port, tunnelPort, open, background, claudePath });
    });
