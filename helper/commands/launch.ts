import { Command, Option } from 'commander';
import type { Launch } from '../../protocol/pairing.ts';
import { parsePort, portOption } from './port-option.ts';

interface Flags extends Omit<Launch, 'logs' | 'zone'> {
  port: number;
  tunnelPort?: number;
  open: boolean;
  background?: boolean;
  claude?: string;
  tz?: string;
}

export const command: Command = new Command('open')
  .description('start the helper and open logs, or a project folder, in a window')
  .argument('[logs...]', 'files, folders, cluster URLs, or - for standard input')
  .addOption(portOption())
  .option('--no-open', 'print the address without opening a browser')
  .option('--tunnel-port <number>', 'also answer a browser that comes through `ssh -L` on this port', parsePort)
  .option('--claude <path>', 'the Claude Code to run')
  .option('-f, --follow', 'show records as they are written')
  .option('-w, --where <filter>', 'start with this filter')
  .option('--since <time>', 'start at a time, or an age such as 15m')
  .option('--until <time>', 'end at a time or an age')
  .option('--tz <zone>', 'the zone of times that state none')
  .option('--format <name>', 'the format, instead of detection')
  .option('--encoding <label>', 'the encoding, instead of UTF-8')
  .option('--extract <regex>', 'turn named groups into fields', (regex, all?: string[]) => [...(all ?? []), regex])
  .addOption(new Option('--background').hideHelp())
  .addHelpText('after', '\nExamples:\n  inquest app.log worker.log.gz\n  kubectl logs -f checkout | inquest -')
  .action(async (names: string[], { port, tunnelPort, open, background, claude, tz, ...view }: Flags) => {
    const [{ namedLog }, { launchWindow }] = await Promise.all([
      import('../server/named-log.ts'),
      import('../server/launcher.ts'),
    ]);
    const launch = { ...view, zone: tz, logs: [...new Set(names)].map(namedLog) };
    await launchWindow(launch, { port, tunnelPort, open, background, claudePath: claude });
  });
