import { execFile } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { ClaudeStatus } from '../../protocol/claude.ts';
import { Failure, describeFailure } from '../../protocol/failure.ts';
import { distFolder, stateFolder } from '../install/folders.ts';

/** The first with `--restricted`, which Safe stands on. */
const OLDEST_VERSION = '2.1.248';
const ANSWER_TIMEOUT_MS = 30_000;
const NAMES = process.platform === 'win32' ? ['claude.exe', 'claude.cmd'] : ['claude'];

export interface Claude {
  path: string;
  /** The program, and the arguments that come before ours. */
  command: [string, ...string[]];
  version: string;
}

export const signedOut = (): Failure =>
  new Failure('signedOut', 'Claude Code is not signed in. Run `claude` in a terminal, sign in, and try again.');

export const isOlder = (version: string, than: string): boolean =>
  version.localeCompare(than, 'en', { numeric: true }) < 0;

function standardFolders(): string[] {
  const inHome = ['.local/bin', '.claude/local', '.npm-global/bin', '.bun/bin', '.volta/bin'];
  const system =
    process.platform === 'win32'
      ? [join(homedir(), 'AppData', 'Roaming', 'npm')]
      : ['/opt/homebrew/bin', '/home/linuxbrew/.linuxbrew/bin', '/usr/local/bin', '/usr/bin', '/bin'];
  return [...inHome.map((name) => join(homedir(), name)), dirname(process.execPath), ...system];
}

/** A relative entry would run a program out of whichever folder is being looked at. */
const inheritedPath = (): string[] => (process.env.PATH ?? '').split(delimiter).filter((entry) => isAbsolute(entry));

/** The helper's own, without Inquest's secrets or the marks of an enclosing Claude Code, and with a fuller PATH. */
export function claudeEnvironment(): { env: NodeJS.ProcessEnv; pathAdded: string[] } {
  const inherited = inheritedPath();
  const pathAdded = [...new Set(standardFolders())].filter((path) => !inherited.includes(path) && existsSync(path));
  const dropped = /^(INQUEST_.*|PATH|CLAUDECODE|CLAUDE_CODE_(ENTRYPOINT|SSE_PORT|ADDITIONAL_DIRECTORIES_CLAUDE_MD))$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !dropped.test(name)));
  return { env: { ...env, PATH: [...inherited, ...pathAdded].join(delimiter) }, pathAdded };
}

function findClaude(named: string | undefined): string {
  // `npm start` puts the copy that the tests use ahead of the user's own.
  const ours = resolve(distFolder, '..', 'node_modules', '.bin');
  const folders = [...new Set([...inheritedPath(), ...standardFolders()])].sort(
    (a, b) => +(a === ours) - +(b === ours),
  );
  const places = named ? [resolve(named)] : folders.flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const found = places.find((place) => existsSync(place) && statSync(place).isFile());
  if (found) return found;
  throw new Failure(
    'claudeMissing',
    'Claude Code was not found. Install it from https://claude.com/claude-code, or start Inquest with ' +
      `--claude PATH. Looked for:\n${places.join('\n')}`,
  );
}

/** Windows runs a `.cmd` only through a shell, which would interpret our arguments: run what it points at. */
function commandFor(path: string): Claude['command'] {
  if (/\.[cm]?js$/i.test(path)) return [process.execPath, path];
  if (!/\.cmd$/i.test(path)) return [path];
  const target = /"%~?dp0%?\\([^"]+\.(?:exe|[cm]?js))"\s+%\*/i.exec(readFileSync(path, 'utf8'))?.[1];
  if (target) return commandFor(join(dirname(path), ...target.split('\\')));
  throw new Failure('claudeMissing', `${path} is not a launcher made by npm. Give --claude the claude.exe behind it.`);
}

/** Runs in a folder that has no settings to load. */
async function ask([program, ...first]: Claude['command'], args: string[]): Promise<string> {
  const options = { env: claudeEnvironment().env, cwd: stateFolder(), timeout: ANSWER_TIMEOUT_MS, windowsHide: true };
  return (await promisify(execFile)(program, [...first, ...args], options)).stdout;
}

export async function locateClaude(named: string | undefined): Promise<Claude> {
  const path = findClaude(named);
  const command = commandFor(path);
  const version = /\d+\.\d+\.\d+/.exec(await ask(command, ['--version']).catch(() => ''))?.[0];
  if (!version) {
    throw new Failure('claudeMissing', `\`${path} --version\` gave no version. Run it in a terminal to see why.`);
  }
  if (isOlder(version, OLDEST_VERSION)) {
    const message = `Claude Code ${version} is too old: Inquest needs ${OLDEST_VERSION} or later. Run \`claude update\`.`;
    throw new Failure('claudeTooOld', message);
  }
  return { path, command, version };
}

export async function claudeStatus(named: string | undefined): Promise<ClaudeStatus> {
  try {
    const { path, command, version } = await locateClaude(named);
    // Only the exit status is used: the output names the account.
    const problem = await ask(command, ['auth', 'status']).then(
      () => null,
      () => describeFailure(signedOut()),
    );
    return { path, version, problem };
  } catch (error) {
    return { path: null, version: null, problem: describeFailure(error) };
  }
}
