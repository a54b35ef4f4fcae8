import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith, inquest } from '../support/command-line.ts';
import { bareEnvironment, INQUEST, PINNED_CLAUDE } from '../support/helper.ts';
import { startMockApi } from '../support/mock-api.ts';
import { blocksOf, PAGES, read, spansOf } from './pages.ts';

const helps = new Map<string, Promise<string>>();
function helpOf(command: string) {
  const words = [...command.split(' ').filter(Boolean), '--help'];
  if (!helps.has(command))
    helps.set(
      command,
      inquest(words).then(({ stdout }) => stdout),
    );
  return helps.get(command);
}

const NAMES = [...(await helpOf('')).matchAll(/^ {2}(?!inquest)([a-z]+) /gm)].map(([, name]) => name);
/** A call of ours, with its command unless it is the launcher. */
const CALL = new RegExp(
  String.raw`(?<![\w/.-])inquest(?= |$)(?: (service (?:un)?install|${NAMES.join('|')})\b)?(?!.* inquest )(.*)`,
  's',
);
/** These reach another machine or program, need a publisher's key, or change the system. */
const ELSEWHERE = /https?:\/\/|^(?:ssh|claude|codex|code|npm|npx|git) |--signer|inquest (?:service|doctor|mcp)/;

/** Each command of a page's blocks, with the output that is shown under it. A quote may span lines. */
function examplesIn(page: string) {
  return blocksOf(page).flatMap(({ language, text }) => {
    const found =
      language === 'sh' ? text.matchAll(/^((?:[^'\n#]|'[^']*')+)/gm) : text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm);
    return [...found]
      .filter(([, command]) => CALL.test(command))
      .map(([, command, shown]) => ({ page, command: command.trim(), shown: language === 'console' ? shown : '' }));
  });
}
const EXAMPLES = PAGES.flatMap(examplesIn);

const SAMPLE = readFileSync('dist/app/samples/shop/shop.log');
function folderOfLogs() {
  const analyses = blocksOf('docs/projects.md').flatMap(({ text }) =>
    text.includes('"steps"') ? JSON.parse(text) : [],
  );
  const start = SAMPLE.subarray(0, SAMPLE.indexOf('\n', 100_000) + 1);
  return folderWith({
    '.inquest/project.json': JSON.stringify({ version: 1, logs: ['app.log'], analyses }),
    'shop.log': SAMPLE,
    'app.log': SAMPLE,
    'bad.log': SAMPLE,
    'good.log': start,
    'worker.log.gz': gzipSync(start),
  });
}

test.each(EXAMPLES.filter(({ command }) => !ELSEWHERE.test(command)))(
  '$page runs: $command',
  async ({ command, shown }) => {
    const [, name] = CALL.exec(command);
    const api = await startMockApi();
    onTestFinished(() => api.close());
    const cwd = folderOfLogs();
    const claude = (name === 'ask' && !command.includes('--in-app')) || !name ? `--claude "${PINNED_CLAUDE}"` : '';
    const script = [
      'set -o pipefail; kubectl() { cat good.log; }',
      `inquest() { "${process.execPath}" "${INQUEST}" "$@" ${claude} ${name ? '' : '--no-open --port 0'}; }`,
      command.replaceAll('=…', '=dummy'),
    ];
    const env = { ...bareEnvironment(folderWith({})), ...api.claudeEnv, ...api.relayEnv, TZ: 'UTC' };
    const shell = spawn('bash', ['-c', script.join('\n')], {
      cwd,
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    // The launcher serves until it is stopped, once it has printed its address.
    if (!name) shell.stdout.once('readable', () => shell.exitCode ?? process.kill(-shell.pid!, 'SIGTERM'));
    const [stdout, stderr, [status]] = await Promise.all([
      textOf(shell.stdout),
      textOf(shell.stderr),
      once(shell, 'close'),
    ]);

    if (!name) return expect(stdout, stderr).toMatch(/^http:\/\/127\.0\.0\.1/);
    const [, file] = /> (\S+)$/.exec(command) ?? [];
    expect(status, stderr).toBe(0);
    expect(file ? read(join(cwd, file)) : stdout).not.toBe('');
    for (const line of shown.split('\n').filter((each) => each !== '…')) expect(stdout).toContain(line);
  },
);

test('the options of every other command, in a block or a sentence, are among those that its help lists', async () => {
  const others = [
    ...EXAMPLES.map(({ command }) => command).filter((command) => ELSEWHERE.test(command)),
    ...PAGES.flatMap(spansOf),
  ];
  const calls = others.map((text) => CALL.exec(text)).filter(Boolean);
  expect(calls.length).toBeGreaterThan(30);
  for (const [call, name = 'open', rest] of calls) {
    const help = await helpOf(name);
    for (const option of rest.match(/(?<= \[?)--?[a-z][\w-]*/g) ?? [])
      expect.soft(help, call).toMatch(new RegExp(` ${option}[ ,]`));
  }
});
