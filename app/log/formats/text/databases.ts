import type { TextFormat } from './text-format.ts';

const SEVERITY = '{session:prefix}{level:label}: ';

// oxfmt-ignore
export const DATABASE_FORMATS: TextFormat[] = [
  {
    name: 'redis',
    title: 'Redis or Valkey',
    layout: ['{pid:number}:{role} {time} ', ['#{:warn} ', '*{:info} ', '-{:debug} ', '.{:trace} ']],
    samples: [
      {
        text: '7:S 01 Mar 2025 09:04:05.120 # Unable to connect to MASTER',
        time: '2025-03-01T09:04:05.120Z', level: 'warn', message: 'Unable to connect to MASTER', fields: { pid: 7, role: 'S' },
      },
    ],
  },
  {
    name: 'tidb',
    title: 'TiDB, TiKV or PD',
    signature: /^\[\d{4}\/[^\]]*\] \[[A-Z]+\] \[\S+:\d+\] \[/,
    layout: ['[{time}] [{level}] [{source}] ', ['["{message:text}"]', '[{message:text}]']],
    samples: [
      {
        text: '[2025/03/01 17:04:05.120 +08:00] [WARN] [session.go:88] ["run statement failed"] [conn=7] [error="no table"]',
        time: '2025-03-01T09:04:05.120Z', level: 'warn', message: 'run statement failed', fields: { source: 'session.go:88', conn: 7, error: 'no table' },
      },
    ],
  },
  {
    name: 'mysql',
    title: 'MySQL or MariaDB error log',
    layout: ['{time} {thread:number} [{level}] ', ['[MY-{code}] [{subsystem}] ', '']],
    dateOrder: 'ymd',
    samples: [
      {
        text: '2025-03-01T09:04:05.936146Z 8 [Warning] [MY-010055] [Server] Address not resolved',
        time: '2025-03-01T09:04:05.936Z', level: 'warn', message: 'Address not resolved', fields: { thread: 8, subsystem: 'Server' },
      },
    ],
  },
  {
    name: 'mysql-slow',
    title: 'MySQL slow query log',
    // The time is left out while it is that of the query before.
    layout: [['# Time: {time} ', '# User@Host: ']],
    preamble: '# Time: ',
    dateOrder: 'ymd',
    details: /^# User@Host: (?<user>[^[\n]*)[^]*?^# Query_time: (?<query_time>\S+) +Lock_time: (?<lock_time>\S+) +Rows_sent: (?<rows_sent>\d+) +Rows_examined: (?<rows_examined>\d+)[^]*?^(?:SET (?:\w+=\d+,)*timestamp=(?<timestamp>\d+);\s+)?(?!#(?! administrator)|SET (?:\w+=\d+,)*timestamp|use )(?<message>.+)/m,
    samples: [
      {
        text: '# Time: 2025-03-01T09:04:05.678222Z\n# User@Host: shop[shop] @ localhost []  Id: 2\n# Query_time: 2.5  Lock_time: 0.01 Rows_sent: 1  Rows_examined: 9000\nSET timestamp=1740819845;\nSELECT * FROM carts;',
        time: '2025-03-01T09:04:05.678Z', message: 'SELECT * FROM carts;', fields: { user: 'shop', query_time: 2.5, rows_examined: 9000 },
      },
    ],
  },
  {
    name: 'postgresql',
    title: 'PostgreSQL',
    layout: [
      '{time}',
      [
        ` [{pid:number}] {user}@{database} ${SEVERITY}`, ` [{pid:number}]~${SEVERITY}`,
        ':{client:text}:{user:text}@{database:text}:[{pid:number}]:{level:label}: ', `~${SEVERITY}`,
      ],
    ],
    samples: [
      {
        text: '2025-03-01 10:04:05.212 CET [123] shop@orders ERROR:  deadlock detected',
        time: '2025-03-01T09:04:05.212Z', level: 'error', message: 'deadlock detected', fields: { pid: 123, database: 'orders' },
      },
      {
        text: '2025-03-01 09:04:05 UTC:10.0.0.4(5210):shop@orders:[123]:LOG:  checkpoint starting',
        time: '2025-03-01T09:04:05.000Z', level: 'info', message: 'checkpoint starting', fields: { user: 'shop' },
      },
    ],
  },
];
