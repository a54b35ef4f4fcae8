import { Command } from 'commander';
import { UsageError } from '../../log/usage-error.ts';
import type { Host } from '../host.ts';
import { parseCount } from '../log-options.ts';
import { type ScriptedFlags, withScriptedOptions } from '../scripted-options.ts';
import { hint } from '../terminal.ts';

export const command = (host: Host): Command =>
  withScriptedOptions(new Command('mcp'))
    .description('serve the verbs to an MCP client on standard input and output')
    .argument('[logs...]', 'files or folders to read with no window; without any, a window that has external access on')
    .option('--port <number>', 'which helper’s window, when several run', parseCount)
    .addHelpText('after', '\nExamples:\n  claude mcp add inquest -- inquest mcp\n  inquest mcp app.log --approve open')
    .action(async (names: string[], flags: ScriptedFlags & { port?: number }) => {
      if (names.includes('-'))
        throw new UsageError('Standard input carries MCP, so it cannot be the log. Name a file.');
      if (process.stdin.isTTY) hint('This waits for an MCP client, which starts it by itself. --help shows how.');
      const [mcp, { withScripted }, { toToolResult }] = await Promise.all([
        host.mcp(),
        import('../scripted.ts'),
        import('../../verbs/tools.ts'),
      ]);
      if (names.length === 0 && flags.project === undefined && (await mcp.attachToWindow({ port: flags.port }))) return;
      await withScripted(host, names, flags, ({ dispatcher, approve }) =>
        mcp.serveOnStdio(dispatcher.tools('external'), async ({ tool, input, cancelled }) =>
          toToolResult(
            await dispatcher.dispatch({ verb: tool, input }, { kind: 'external', signal: cancelled, ask: approve }),
          ),
        ),
      );
    });
