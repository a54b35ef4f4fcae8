import { describe, expect, test } from 'vitest';
import { readLog, WRAP } from './read.ts';

const UP = '2025-03-14 09:04:05 INFO Up\n';
const FAILED = '2025-03-14 09:04:05 ERROR Failed\n';
const TRACES = {
  Java: 'java.io.IOException: no\n\tat a.B.c(B.java:1)\nCaused by: a.Oops: no\n\tat a.B.d(B.java:2)\n\t... 3 more\n',
  Python: 'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n    run()\nKeyError: 7\n',
  JavaScript: 'TypeError: no\n    at run (/app/a.js:1:2)\n    at /app/b.js:3:4\n',
  '.NET': 'System.IO.IOException: no\n   at A.B() in B.cs:line 1\n   --- End of inner exception stack trace ---\n',
  'Java, after a blank line': '\njava.io.IOException: no\n\tat a.B.c(B.java:1)\n',
  'Java, with long messages':
    'a.SqlException: no\n  Detail: taken\n\n3 rows\n\tat a.B.c(B.java:1)\nCaused by: a.Oops: no\nreally\n\tat a.B.d(B.java:2)\n',
  'Python, chained':
    'Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 7\n\nDuring handling of the above exception, another exception occurred:\n\nTraceback (most recent call last):\n  File "a.py", line 3\nOSError: no\n',
  'a panic in Go': 'panic: no\n\ngoroutine 1 [running]:\nmain.main()\n\t/app/main.go:4 +0x17\n',
  Ruby: "\tfrom a.rb:1:in 'run'\n\tfrom a.rb:4:in '<main>'\n",
  Go: 'main.run()\n\t/app/main.go:9 +0x1d\nmain.main()\n\t/app/main.go:4 +0x17\n',
};
const lineCounts = ({ records }) => records.map(({ text }) => text.split('\n').length);
const linesIn = (text) => text.split('\n').length - 1;

describe.each(Object.entries(WRAP))('in a log from %s', (_, wrap) => {
  test.each(Object.entries(TRACES))('a trace of %s is part of the record above it', async (_, trace) => {
    const log = await readLog(wrap(`${UP}${FAILED}${trace}plain words\n${UP}`), { platform: { segmentBytes: 150 } });
    expect(lineCounts(log)).toEqual([1, 1 + linesIn(trace), 1, 1]);
    expect(log.records[1]).toMatchObject({ level: 'error', message: 'Failed' });
  });

  test('an exception that no logger introduced starts a record', async () => {
    const log = await readLog(wrap(`Listening\n${TRACES.JavaScript}${TRACES.JavaScript}${TRACES.Python}Done\n`));
    expect(lineCounts(log)).toEqual([1, 3, 3, 4, 1]);
  });

  test('an exception takes the lines after it only if frames follow them', async () => {
    const log = await readLog(wrap(`Error: a\nplain\nwords\nError: b\n1 of 2\n2 of 2\n    at /app/b.js:3:4\nDone\n`));
    expect(lineCounts(log)).toEqual([1, 1, 1, 4, 1]);
  });

  test('a trace among JSON leaves the JSON alone', async () => {
    const json = '{"level":"info","msg":"Up"}\n';
    expect(lineCounts(await readLog(wrap(`${json}${json}${TRACES.Java}${json}`)))).toEqual([1, 1, 5, 1]);
  });

  test('other indented lines stay apart', async () => {
    expect(lineCounts(await readLog(wrap(`${UP}  Compiling a\n  Compiling b\n`)))).toEqual([1, 1, 1]);
  });
});

test('a trace that comes later, or on the other stream, starts a record', async () => {
  const later = WRAP.cri(TRACES.Java, '2025-03-14T09:04:09.000Z');
  const onStderr = WRAP.cri(TRACES.Java).replaceAll('stdout', 'stderr');
  for (const trace of [later, onStderr])
    expect(lineCounts(await readLog(WRAP.cri(UP + UP) + trace))).toEqual([1, 1, 5]);
});

test('a trace that is longer than what is read at once stays whole', async () => {
  const cause = `Caused by: a.Oops: no\n${'more of the message\n'.repeat(30)}\tat a.B.c(B.java:1)\n`;
  const trace = `${TRACES.Java}${cause.repeat(20)}`;
  const log = await readLog(WRAP.cri(`${UP}${FAILED}${trace}${UP}`), { platform: { segmentBytes: 4000 } });
  expect(lineCounts(log)).toEqual([1, 1 + linesIn(trace), 1]);
});
