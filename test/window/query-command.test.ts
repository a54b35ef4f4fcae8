import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { queryCommand } from '../../app/ui/sharing/query-command.ts';

const anyTime = { from: null, to: null };

test('a shell hands each filter and path to the command unchanged', () => {
  const text = fc.string({ unit: fc.constantFrom(...'\'"\\$`!*?~#&|;<>(){}=- \n\taé'.split('')), minLength: 1 });
  const cases = fc.sample(fc.tuple(text, text), { seed: 1, numRuns: 300 });
  const commands = cases.map(([name, where]) =>
    queryCommand({ sources: [{ kind: 'path', path: `/${name}` }] }, { where, ...anyTime }, 'posix'),
  );
  const printed = execFileSync('sh', { input: `inquest() { printf '%s\\0' "$@"; }\n${commands.join('\n')}\n` });
  expect(printed.toString().split('\0').slice(0, -1)).toEqual(
    cases.flatMap(([name, where]) => ['query', `/${name}`, '--where', where]),
  );
});

test('doubles every kind of single quote for PowerShell', () => {
  const command = queryCommand(
    { sources: [{ kind: 'path', path: 'C:\\a.log' }] },
    { where: "it's it’s", ...anyTime },
    'powershell',
  );
  expect(command).toBe("inquest query 'C:\\a.log' --where 'it''s it’’s'");
});

test('carries the time range and how the log is read', () => {
  const request = {
    sources: [{ kind: 'path' as const, path: '/logs' }],
    zone: 'UTC',
    clocks: [{ file: 'db.log', offsetMs: -1500 }],
  };
  expect(queryCommand(request, { where: '', from: 0, to: 999.9995 }, 'posix')).toBe(
    "inquest query /logs --since 1970-01-01T00:00:00.000Z --until 1970-01-01T00:00:00.999999Z --tz UTC --file-offset 'db.log=-1500ms'",
  );
});
