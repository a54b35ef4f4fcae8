import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { distFolder, stateFolder } from '../install/folders.ts';

const LABEL = 'inquest';

type Step = [program: string, ...args: string[]];

/** How one system starts a program at login. */
export interface Service {
  path: string;
  content: Buffer;
  install: Step[];
  uninstall: Step[];
}

const xml = (text: string): string => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

function systemd(command: string[], env: [string, string][]): Service {
  const quote = (word: string): string => JSON.stringify(word).replaceAll('%', '%%');
  const unit = [
    '[Unit]',
    'Description=Inquest helper',
    '[Service]',
    `ExecStart=${command.map((word) => quote(word).replaceAll('$', () => '$$')).join(' ')}`,
    ...env.map(([name, value]) => `Environment=${quote(`${name}=${value}`)}`),
    'Restart=on-failure',
    '[Install]',
    'WantedBy=default.target',
  ];
  const systemctl = (...args: string[]): Step => ['systemctl', '--user', ...args];
  return {
    path: join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd', 'user', `${LABEL}.service`),
    content: Buffer.from(`${unit.join('\n')}\n`),
    install: [systemctl('daemon-reload'), systemctl('enable', '--now', LABEL)],
    uninstall: [systemctl('disable', '--now', LABEL)],
  };
}

function launchd(command: string[], env: [string, string][]): Service {
  const path = join(homedir(), 'Library', 'LaunchAgents', `${LABEL}.plist`);
  const domain = `gui/${userInfo().uid}`;
  const plist = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
  <key>Label</key><string>${LABEL}</string>
  <key>ProgramArguments</key><array>${command.map((word) => `<string>${xml(word)}</string>`).join('')}</array>
  <key>EnvironmentVariables</key>
  <dict>${env.map(([name, value]) => `<key>${name}</key><string>${xml(value)}</string>`).join('')}</dict>
  <key>RunAtLoad</key><true/>
</dict></plist>
`;
  return {
    path,
    content: Buffer.from(plist),
    install: [['launchctl', 'bootstrap', domain, path]],
    uninstall: [['launchctl', 'bootout', `${domain}/${LABEL}`]],
  };
}

/** A task inherits the user's own variables. `conhost --headless` keeps a console window from opening. */
function taskScheduler(command: string[]): Service {
  const path = join(stateFolder(), 'login-task.xml');
  const task = `<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>${xml(userInfo().username)}</UserId></LogonTrigger></Triggers>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
  </Settings>
  <Actions><Exec>
    <Command>conhost.exe</Command>
    <Arguments>--headless ${xml(command.map((word) => `"${word}"`).join(' '))}</Arguments>
  </Exec></Actions>
</Task>
`;
  const schtasks = (action: string, ...args: string[]): Step => ['schtasks', action, '/tn', LABEL, ...args];
  return {
    path,
    content: Buffer.from(`\ufeff${task}`, 'utf16le'),
    install: [schtasks('/create', '/xml', path, '/f'), schtasks('/run')],
    uninstall: [schtasks('/end'), schtasks('/delete', '/f')],
  };
}

/** Of the terminal's environment it keeps only where things are: a secret must not be written to a file. */
export function loginService(flags: string[], platform = process.platform): Service {
  const command = [process.execPath, join(distFolder, 'cli', 'inquest.js'), 'open', '--background', ...flags];
  const kept = /^(PATH|INQUEST_STATE_DIR|CLAUDE_CONFIG_DIR|XDG_(DATA|CACHE)_HOME)$/;
  const env = Object.entries(process.env).filter((entry): entry is [string, string] => kept.test(entry[0]));
  return (platform === 'darwin' ? launchd : platform === 'win32' ? taskScheduler : systemd)(command, env);
}

function run([program, ...args]: Step): string | undefined {
  try {
    execFileSync(program, args, { stdio: 'pipe' });
    return undefined;
  } catch (error) {
    return (error as Error).message.trim();
  }
}

/** Says whether there was one. A service that is not running cannot be stopped, which is no failure. */
export function uninstallService({ path, uninstall }: Service): boolean {
  if (!existsSync(path)) return false;
  uninstall.forEach(run);
  rmSync(path);
  return true;
}

export function installService(service: Service): void {
  uninstallService(service);
  mkdirSync(dirname(service.path), { recursive: true });
  writeFileSync(service.path, service.content);
  for (const step of service.install) {
    const failure = run(step);
    if (failure === undefined) continue;
    uninstallService(service);
    throw new Error(`The service was not installed: ${failure}\nStart the helper with \`inquest\` instead.`);
  }
}
