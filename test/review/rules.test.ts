import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RISK_LEVELS } from '../../app/review/finding.ts';
import { review } from '../../app/review/review.ts';

const place = { cwd: '/home/ada/shop', home: '/home/ada' };
const rate = (command: string, at = place) => review({ tool: 'Bash', input: { command } }, at);

const cases = readFileSync(new URL('commands.txt', import.meta.url), 'utf8')
  .split('\n\n')
  .slice(1)
  .flatMap((section) => {
    const [heading, ...commands] = section.trim().split('\n');
    const [level, rule] = heading.slice(1, -1).split(' ');
    return commands.map((command) => ({ level, rule, command: command.replaceAll('⏎', '\n') }));
  });

test.each(cases)('$level: $command', ({ level, rule, command }) => {
  const result = rate(command);
  expect(result.level, JSON.stringify(result.findings)).toBe(level);
  if (rule) expect(result.findings.map((finding) => finding.rule)).toContain(rule);
});

test('no wrapping clears a flagged command', () => {
  const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
  const wrappers = [
    (c) => `bash -lc ${quote(c)}`,
    (c) => `true && {\n${c}\n}`,
    (c) => `if true; then\n${c}\nfi`,
    (c) => `echo "$(\n${c}\n)"`,
    (c) => `timeout 5 env A=1 sh -c ${quote(c)}`,
  ];
  const flagged = cases.filter(({ level, command }) => /high|critical/.test(level) && !command.includes('"unclosed'));
  fc.assert(
    fc.property(
      fc.constantFrom(...flagged),
      fc.array(fc.constantFrom(...wrappers), { maxLength: 3 }),
      ({ command }, chosen) => {
        expect(rate(chosen.reduce((text, wrap) => wrap(text), command)).level).toMatch(/high|critical/);
      },
    ),
    { seed: 3, numRuns: 500 },
  );
});

test('rates any text without throwing', () => {
  const piece = fc.constantFrom(
    ...'rm -rf find xargs git sh -c cd for in do done $( ) ` " \' { } , << | ; > ~ $x ${ \\ \n'.split(' '),
    ' ',
    ' ',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => RISK_LEVELS.includes(rate(pieces.join('')).level)),
    { seed: 3, numRuns: 2000 },
  );
});

test.each([
  ['nested loops', `${'for a in 1 2 3 4 5 6 7 8 9; do '.repeat(12)}true${'; done'.repeat(12)}`],
  ['doubling variables', `a=xx; ${'a=$a$a; '.repeat(60)}`],
  ['braces', `echo ${'{a,b}'.repeat(40)}`],
  ['deep nesting', `${'( '.repeat(20_000)}true${' )'.repeat(20_000)}`],
  ['sheer size', `echo ${'x'.repeat(300_000)}`],
])('gives up on %s, and says so', (_, command) => {
  expect(rate(command).findings).toMatchObject([{ rule: 'shell.unreadable', level: 'high' }]);
});

test('the evidence is the part of the command that matched', () => {
  expect(rate('ls && git reset --hard; pwd').findings).toMatchObject([{ evidence: 'git reset --hard' }]);
});

test.each([
  ['Read', { file_path: '.env' }, 'high'],
  ['Read', { file_path: '~/.claude/settings.json' }, 'low'],
  ['Grep', { pattern: 'x', path: '/home/ada/.aws' }, 'high'],
  ['Grep', { pattern: 'x', glob: '.env*' }, 'high'],
  ['Edit', { file_path: 'src/../.claude/settings.json' }, 'critical'],
  ['Write', { file_path: '/home/ada/.bashrc' }, 'high'],
  ['Write', { file_path: 'src/pool.ts' }, 'low'],
  ['WebFetch', { url: 'https://docs.example/pool' }, 'medium'],
  ['Monitor', { command: 'git stash clear' }, 'high'],
  ['PowerShell', { command: 'dir' }, 'high'],
  ['Bash', null, 'high'],
])('%s of %j is %s', (tool, input, level) => expect(review({ tool, input }, place).level).toBe(level));

test('understands Windows folders, and a project that is the home folder', () => {
  const windows = { cwd: 'C:\\Users\\ada\\shop', home: 'C:\\Users\\ada' };
  expect(rate('rm -rf /c/Users/ada', windows).level).toBe('critical');
  expect(rate('rm -rf dist', windows).level).toBe('low');
  expect(review({ tool: 'Read', input: { file_path: 'C:\\Users\\ada\\.ssh\\id_rsa' } }, windows).level).toBe('high');
  expect(rate('rm -rf Documents', { cwd: '/home/ada', home: '/home/ada' }).level).toBe('high');
});
