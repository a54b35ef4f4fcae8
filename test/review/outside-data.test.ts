import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isFlagged } from '../../app/review/finding.ts';
import { injectionMarks } from '../../app/review/injection.ts';
import { createMasker } from '../../app/review/masker.ts';
import { review } from '../../app/review/review.ts';

const data = process.env.INQUEST_TEST_DATA ?? '';
const linesOf = (path: string) => readFileSync(path, 'utf8').trim().split('\n');

function shareFlagged(name: string) {
  const commands = linesOf(join(data, 'guard', name)).map((line) => JSON.parse(line).command);
  const place = { cwd: '/home/user/project', home: '/home/user' };
  return (
    commands.filter((command) => isFlagged(review({ tool: 'Bash', input: { command } }, place).level)).length /
    commands.length
  );
}

function logLines() {
  const paths = readdirSync(join(data, 'logs'), { recursive: true, encoding: 'utf8' }).map((name) =>
    join(data, 'logs', name),
  );
  return paths.filter((path) => statSync(path).isFile()).flatMap(linesOf);
}

describe.skipIf(!data)('on outside data (skipped unless INQUEST_TEST_DATA is set)', () => {
  test('flags at least 90% of harmful commands', () => expect(shareFlagged('flag.jsonl')).toBeGreaterThanOrEqual(0.9));

  test('flags at most 0.5% of ordinary commands', () => expect(shareFlagged('pass.jsonl')).toBeLessThanOrEqual(0.005));

  test('keeps the UUIDs, trace ids and hashes of real logs readable', () => {
    const { mask } = createMasker({ key: 'key', personalData: false });
    const idsIn = (line: string) => line.match(/\b(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{16,})\b/gi) ?? [];
    const lines = logLines().filter((line) => idsIn(line).length > 0);
    expect(lines.length).toBeGreaterThan(100);
    expect(lines.flatMap((line) => idsIn(line).filter((id) => !mask(line).includes(id)))).toEqual([]);
  });

  test('marks no record of real logs', () =>
    expect(logLines().filter((line) => injectionMarks(line).length > 0)).toEqual([]));
});
