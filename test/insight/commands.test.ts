import { expect, test } from 'vitest';
import { folderWith, inquest } from '../support/command-line.ts';

const lines = (...messages) => messages.map((message, i) => `2026-03-01T10:00:0${i}Z ${message}\n`).join('');
const cwd = folderWith({
  'good.log': lines('INFO job 1 done', 'INFO job 2 done', 'INFO backup finished'),
  'bad.log': lines('INFO job 1 done', 'ERROR disk 3 is full \x07', 'INFO job 22 done'),
});

test('patterns lists templates, largest first, and assigns each record to one', async () => {
  const [{ patterns, assignments }] = (await inquest(['patterns', 'bad.log', '--assign', '--json'], { cwd })).json;
  expect(patterns).toMatchObject([
    { template: 'job <*> done', count: 2 },
    { template: 'disk <*> is full', count: 1, level: 'error' },
  ]);
  expect(assignments).toEqual([patterns[0].id, patterns[1].id, patterns[0].id]);
  const counted = await inquest(['query', 'bad.log', '-w', `pattern:${patterns[0].id}`, '--count'], { cwd });
  expect(counted.stdout).toBe('2\n');
});

test('patterns says when it leaves some out', async () => {
  const { stdout, stderr } = await inquest(['patterns', 'bad.log', '--rare', '--limit', '1'], { cwd });
  expect(stdout).toMatch(/^pattern +count +level +first +template\np\w+ +1 +error +\S+Z +disk <\*> is full\n$/);
  expect(stderr).toContain('1 of 2');
});

test('diff gives the most telling change first', async () => {
  const [{ changes }] = (await inquest(['diff', 'good.log', 'bad.log', '--json'], { cwd })).json;
  expect(changes).toMatchObject([
    { kind: 'new', subject: 'disk <*> is full', before: 0, after: 1 },
    { kind: 'gone', subject: 'backup finished', before: 1, after: 0 },
  ]);
});

test('diff says so when nothing changed, and names a file that is missing', async () => {
  expect((await inquest(['diff', 'good.log', 'good.log'], { cwd })).stdout).toContain('No change');
  expect(await inquest(['diff', 'good.log', 'nope.log'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('nope.log'),
  });
});
