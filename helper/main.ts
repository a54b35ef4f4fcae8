#!/usr/bin/env node
import { styleText } from 'node:util';
import { Command, CommanderError } from 'commander';
import type { Host } from '../app/headless/host.ts';
import { isWrongUsage, refuseMistypedCommand } from '../app/headless/usage.ts';
import { version } from '../package.json';
import { destinationOf } from './files/disk.ts';
import { stateFolder } from './install/folders.ts';
import { directDisk } from './scripted/direct-disk.ts';

const host: Host = {
  disk: directDisk,
  realPaths: async (paths) => paths.map((path) => destinationOf(path)),
  startHelper: async (options) => (await import('./scripted/local-helper.ts')).startVerifiedHelper(options),
  storeFolder: async () => stateFolder('scripted'),
  mcp: () => import('./extras/mcp-stdio.ts'),
};

type Load = () => Promise<{ command: Command | ((host: Host) => Command) }>;

/** A command's code is loaded only when it is named, since a small query's time is mostly start-up. */
const COMMANDS: Record<string, Load> = {
  open: async () => ({
    command: (await import('./commands/launch.ts')).launchCommand(await import('../app/headless/launch-options.ts')),
  }),
  info: () => import('../app/headless/commands/info.ts'),
  query: () => import('../app/headless/commands/query.ts'),
  patterns: () => import('../app/headless/commands/patterns.ts'),
  diff: () => import('../app/headless/commands/diff.ts'),
  run: () => import('../app/headless/commands/run.ts'),
  ask: () => import('../app/headless/commands/ask.ts'),
  mcp: () => import('../app/headless/commands/mcp.ts'),
  review: () => import('../app/headless/commands/review.ts'),
  redact: () => import('../app/headless/commands/redact.ts'),
  doctor: () => import('./commands/doctor.ts'),
  service: () => import('./commands/service.ts'),
  verify: () => import('./commands/verify.ts'),
  windows: () => import('./commands/windows.ts'),
  completion: () => import('./commands/completion.ts'),
};

const EXAMPLES = `
Examples:
  inquest                                     open the window, with a sample the first time
  inquest app.log worker.log.gz               open these as one log
  inquest patterns app.log -w 'level>=warn'   what goes wrong, and since when
  inquest query app.log -w level:error --by service`;

const cyan = (text: string): string => styleText('cyan', text);

const program = new Command('inquest')
  .description('Open a log of any size, and ask what went wrong.')
  .version(version)
  .configureHelp({ styleTitle: (title) => styleText('bold', title), styleOptionText: cyan, styleSubcommandText: cyan })
  .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'inquest:')) })
  .showHelpAfterError('Add --help for usage and an example.')
  .addHelpText('after', EXAMPLES)
  .exitOverride();

async function run(): Promise<void> {
  refuseMistypedCommand(process.argv[2], [...Object.keys(COMMANDS), 'help']);
  const named = Object.entries(COMMANDS).filter(([name]) => name === process.argv[2] && name !== 'completion');
  for (const [name, load] of named.length > 0 ? named : Object.entries(COMMANDS)) {
    const { command } = await load();
    const built = command instanceof Command ? command : command(host);
    [built, ...built.commands].forEach((each) => each.copyInheritedSettings(program));
    program.addCommand(built, { isDefault: name === 'open' });
  }
  await program.parseAsync();
}

// Whoever closes the pipe, such as `head`, has all that they wanted.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`inquest: Could not write the output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

let isServing = false;
program.hook('postAction', (_, command) => {
  isServing = command.name() === 'open';
});

function report(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(`inquest: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = isWrongUsage(error) ? 2 : 1;
  }
}

void run()
  .catch(report)
  .then(() => {
    // Timers that libraries leave behind would keep a finished command alive for seconds.
    if (!isServing) process.stderr.write('', () => process.stdout.write('', () => process.exit()));
  });
