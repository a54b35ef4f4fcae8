import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { scripts } from '../../package.json';
import { folderWith, inquest } from '../support/command-line.ts';
import { startMockApi } from '../support/mock-api.ts';
import { EXAMPLES, folderOfLogs, isForCluster, isForRelease, NOT_RUN, runInShell } from './examples.ts';
import { blocksOf, PAGES, read, spansOf } from './pages.ts';

const api = await startMockApi();
afterAll(() => api.close());
const env = { ...api.claudeEnv, ...api.relayEnv };

const NAMES = [...(await inquest(['--help'])).stdout.matchAll(/^ {2}(?!inquest)([a-z]+) /gm)].map(([, name]) => name);
const isLaunch = (command: string) =>
  new RegExp(`(?:^|\\| |server )inquest(?! (?:${NAMES.join('|')})\\b)`).test(command);
const isRun = (command: string) => !NOT_RUN.some((each) => each.command.test(command));

const BLOCKS = EXAMPLES.filter(({ command }) => isRun(command) && !isForCluster(command) && !isForRelease(command));

test.each(BLOCKS)('$page runs: $command', async ({ command, shown }) => {
  const [cwd, launches] = [folderOfLogs(), isLaunch(command)];
  const { stdout, stderr, status } = await runInShell(command.replace(' /var/', ' var/'), { cwd, env, launches });
  const [, tunnelPort = ''] = /-L (\d+).*--tunnel-port/.exec(command) ?? [];
  if (launches) return expect(stdout, stderr).toContain(`http://127.0.0.1:${tunnelPort}`);
  const [, file] = /> (\S+)$/.exec(command) ?? [];
  expect(status, stderr).toBe(0);
  expect(file ? read(join(cwd, file)) : stdout).not.toBe('');
  for (const line of shown.split('\n').filter((each) => each !== '…')) expect(stdout).toContain(line);
});

/** What a reader would put for each placeholder. */
const FILLED: [RegExp, string][] = [
  [/^… /, 'inquest query good.log '],
  [/\[LOG… \\\| PROJECT\]|\bFOLDER\b/, '.'],
  [/diff LOG$/, '$& -w level:error'],
  [/diff LOG/, 'diff app.log'],
  [/GOOD BAD/, 'good.log bad.log'],
  [/\[?\b(?:LOG|FILE)\b…?\]?/, 'good.log'],
  [/QUESTION/, 'Why?'],
  [/SHELL/, 'bash'],
  [/FIELD/, 'latency_ms'],
  [/A,B/, 'level,service'],
  [/--since T --until T/, '--since 02:04 --until 02:28'],
  [/<verb> --input JSON/, `context --input '{}'`],
  [/^(inquest (?:query|ask|run))((?: --.*)?)$/, '$1 good.log$2'],
  [/^inquest ask good/, 'inquest ask Why? good'],
  [/^inquest (?:-|redact)$/, 'cat good.log | $&'],
];
const SPANS = [...new Set(PAGES.flatMap(spansOf))];
const IN_SENTENCES = SPANS.filter((span) => /^(?:inquest(?: |$)|… --)/.test(span) && isRun(span)).map((span) =>
  FILLED.reduce((text, [placeholder, value]) => text.replace(placeholder, value), span),
);

let bundle: Promise<Buffer> | undefined;
async function packBundle() {
  const cwd = folderOfLogs();
  await runInShell(EXAMPLES.find(({ command }) => command.includes('"bundle"')).command, { cwd });
  return readFileSync(join(cwd, 'out/outage.inquest'));
}

test.each([...new Set(IN_SENTENCES)])('a sentence or a table runs: %s', async (command) => {
  const cwd = folderOfLogs(command.includes('.inquest') ? { 'outage.inquest': await (bundle ??= packBundle()) } : {});
  const launches = isLaunch(command);
  const { stdout, stderr, status } = await runInShell(command, { cwd, env, launches });
  if (launches) expect(stdout, stderr).toContain('http://127.0.0.1:');
  else expect(status, stdout + stderr).toBe(0);
});

test('Claude Code connects to the server that the manual has it register', async () => {
  const { command } = EXAMPLES.find((each) => each.command.startsWith('claude mcp add'));
  const { stdout, stderr } = await runInShell(`${command}; claude mcp list`, { env });
  expect(stdout, stderr).toMatch(/^inquest: inquest mcp .*Connected$/m);
});

test('the hook that the manual shows denies a critical call', async () => {
  const { hooks } = JSON.parse(blocksOf('docs/risk-review.md').find(({ text }) => text.includes('"hooks"')).text);
  const call = { tool_name: 'Write', tool_input: { file_path: '~/.claude/settings.json', content: '{}' }, cwd: '/' };
  const { stdout } = await runInShell(`echo '${JSON.stringify(call)}' | ${hooks.PreToolUse[0].hooks[0].command}`);
  expect(JSON.parse(stdout).hookSpecificOutput.permissionDecision).toBe('deny');
});

test('a release that is signed and packed as the manual shows is verified against its signer', async () => {
  const cwd = folderWith({ 'package.json': read('package.json') });
  cpSync('dist', join(cwd, 'dist'), { recursive: true });
  const steps = EXAMPLES.map(({ command }) => command).filter(isForRelease);
  const script = [
    // The copy is built already, and is signed in place of the clone's own.
    'npm() { [ "$1" = run ] || command npm --offline --no-update-notifier "$@"; }',
    `npx() { (cd "${resolve()}" && node --import=tsx "\${@:2}" --dist "${cwd}/dist") | tee signed; }`,
    ...steps.slice(0, -1),
    'tar xzf inquest-*.tgz; export INQUEST=package/dist/cli/inquest.js',
    steps.at(-1).replace('PUBLIC_KEY', '"$(grep -Eo "[0-9a-f]{64}" signed)"'),
  ];
  const { stdout, stderr } = await runInShell(script.join('\n'), { cwd });
  expect(stdout, stderr).toMatch(/files match the manifest: signed by \w{64}/);
});

test('each option that the manual names by itself is in the help of a command', async () => {
  const helps = await Promise.all(NAMES.map(async (name) => (await inquest([name, '--help'])).stdout));
  const ours = ['cli', 'assistant', 'clusters', 'filters', 'formats', 'patterns', 'projects'];
  const spans = ours.flatMap((name) => spansOf(`docs/${name}.md`)).filter((span) => span.startsWith('--'));
  const options = new Set(spans.flatMap((span) => span.match(/--[a-z][\w-]*/g) ?? []));
  expect(options.size).toBeGreaterThan(30);
  for (const option of options) expect.soft(helps.join(''), option).toMatch(new RegExp(` ${option}[ ,]`));
});

test('each script and test that the manual has a developer run exists', () => {
  const commands = [...EXAMPLES.map(({ command }) => command), ...SPANS].filter((each) => /\bnp[mx] /.test(each));
  expect(commands.length).toBeGreaterThan(20);
  for (const command of commands) {
    for (const [, script] of command.matchAll(/npm run ([\w:]+)/g)) expect.soft(scripts).toHaveProperty([script]);
    for (const [path] of command.matchAll(/(?<= )(?:test|e2e|scripts)\/\S+/g)) {
      expect
        .soft(
          ['', '.test.ts', '.spec.ts'].some((end) => existsSync(path + end)),
          command,
        )
        .toBe(true);
    }
  }
});
