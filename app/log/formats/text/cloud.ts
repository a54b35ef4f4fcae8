import type { TextFormat } from './text-format.ts';

const REQUEST = '8f5a1c2e-0b7d-4e3a-9c61-2d4f6a8b0c1e';

// oxfmt-ignore
export const CLOUD_FORMATS: TextFormat[] = [
  {
    name: 'lambda',
    title: 'AWS Lambda',
    signature: /^(?:START|END|REPORT) RequestId: |\dZ\t[\da-f]{8}-[\da-f-]{27}\t/,
    mingles: true,
    layout: [[
      '{time} {requestId} {level} ',
      '[{level}] {time} {requestId} ',
      '{message:from}START RequestId: {requestId}{message:to}',
      '{message:from}END RequestId: {requestId}{message:to}',
      '{message:from}REPORT RequestId: {requestId} Duration: {durationMs} ms Billed Duration: {billedDurationMs} ms Memory Size: {memorySizeMB} MB Max Memory Used: {maxMemoryUsedMB} MB{message:to}',
      '{message:from}INIT_START Runtime Version: {runtimeVersion}{message:to}',
    ]],
    samples: [
      {
        text: `2025-03-01T09:04:05.120Z\t${REQUEST}\tERROR\tInvoke failed`,
        time: '2025-03-01T09:04:05.120Z', level: 'error', message: 'Invoke failed', fields: { requestId: REQUEST },
      },
      {
        text: `[WARNING]\t2025-03-01T09:04:05.120Z\t${REQUEST}\tRetrying`,
        time: '2025-03-01T09:04:05.120Z', level: 'warn', message: 'Retrying', fields: { requestId: REQUEST },
      },
      { text: `START RequestId: ${REQUEST} Version: $LATEST`, message: `START RequestId: ${REQUEST}`, fields: { requestId: REQUEST } },
    ],
  },
  {
    name: 'github-actions',
    title: 'GitHub Actions, from gh run view --log',
    signature: /^[^\t]+\t[^\t]+\t\uFEFF?\d{4}-\S+\.\d{7}Z /,
    // Each step's first line keeps the byte order mark of the file that it came from.
    layout: [['{job:text}\t{step:text}\t\xef\xbb\xbf{time}', '{job:text}\t{step:text}\t{time}'], [' ', '']],
    samples: [
      {
        text: 'test (20.x)\tRun npm test\t2025-03-01T09:04:05.1200000Z ##[error]Exit code 1',
        time: '2025-03-01T09:04:05.120Z', level: 'error', message: '##[error]Exit code 1', fields: { job: 'test (20.x)', step: 'Run npm test' },
      },
      { text: 'lint\tSet up job\t\uFEFF2025-03-01T09:04:05.1200000Z Runner 2.3', time: '2025-03-01T09:04:05.120Z', message: 'Runner 2.3' },
    ],
  },
];
