import { resolve } from 'node:path';
import { Command } from 'commander';
import { portOption } from './port-option.ts';

export const command: Command = new Command('service')
  .description('start the helper at login, so that the installed app always finds it')
  .addHelpText('after', '\nExample:\n  inquest service install');

command
  .command('install')
  .description('start the helper now and at each login')
  .addOption(portOption())
  .option('--claude <path>', 'the Claude Code to run')
  .addHelpText('after', '\nExample:\n  inquest service install')
  .action(async ({ port, claude }: { port: number; claude?: string }) => {
    const { installService, loginService } = await import('../extras/login-service.ts');
    const service = loginService(['--port', String(port), ...(claude ? ['--claude', resolve(claude)] : [])]);
    installService(service);
    console.log(`The helper now starts at login (${service.path}). Run \`inquest\` once to pair a browser.`);
  });

command
  .command('uninstall')
  .description('stop that helper, and no longer start it at login')
  .addHelpText('after', '\nExample:\n  inquest service uninstall')
  .action(async () => {
    const { loginService, uninstallService } = await import('../extras/login-service.ts');
    const removed = uninstallService(loginService([]));
    console.log(removed ? 'The helper no longer starts at login.' : 'The service was not installed.');
  });
