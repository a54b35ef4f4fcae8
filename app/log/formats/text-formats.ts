import type { FieldValue, Level } from '../record.ts';
import type { Layout } from './layout.ts';

/** A record and what must be read from it: its time in UTC, taking 2025 for a missing year, and some of its fields. */
export interface Sample {
  text: string;
  time?: string;
  level?: Level;
  message: string;
  fields?: Record<string, FieldValue>;
}

export interface TextFormat {
  name: string;
  title: string;
  layout: Layout;
  /** How its dates in numbers are ordered, when that never varies. */
  dateOrder?: 'mdy' | 'dmy' | 'ymd';
  /** No record has a second line, so a line that does not fit is a record of its own. */
  oneLine?: boolean;
  /** It often shares a file with a program that has another header. */
  mingles?: boolean;
  /** A line that starts so may come before the header, as part of its record. */
  preamble?: string;
  /** The message may end in a JSON object of fields. */
  trailingJson?: boolean;
  /** Its named groups, matched against the whole record, are more fields, the level, the message or a `timestamp`. */
  details?: RegExp;
  samples: Sample[];
}

const REQUEST = [
  '{message:from}"{method} {path} {protocol}" ',
  '{message:from}"{method} {path}" ',
  '{message:from}"{:text}" ',
];
const GO_CALLER = '{caller:from}{}.go:{:number}{caller:to}';
const SEVERITY = '{session:prefix}{level:label}: ';
const THREAD = '{thread:bracketed}';

/** Detection takes the first that fits, so a format comes before any that is looser. */
// oxfmt-ignore
export const TEXT_FORMATS: TextFormat[] = [
  {
    name: 'access',
    title: 'Apache or nginx access log',
    mingles: true,
    oneLine: true,
    layout: [
      ['{client} {ident} {user} [{time}', '{vhost} {client} {ident} {user} [{time}', '{client} {ident} {user:text} [{time}'],
      '] ', REQUEST, '{status:status}{message:to} {bytes} ', ['"{referer:text}" "{agent:text}" ', ''],
    ],
    samples: [
      {
        text: '192.0.2.7 - ada [01/Mar/2025:10:04:05 +0100] "GET /cart?id=7 HTTP/1.1" 502 157 "-" "curl/8.5 (x; y)" rt=0.25',
        time: '2025-03-01T09:04:05.000Z', level: 'error', message: '"GET /cart?id=7 HTTP/1.1" 502',
        fields: { client: '192.0.2.7', user: 'ada', path: '/cart?id=7', status: 502, bytes: 157, agent: 'curl/8.5 (x; y)', rt: 0.25 },
      },
      {
        text: 'shop.example:443 ::1 - - [01/Mar/2025:09:04:05 +0000] "\\x16\\x03" 400 -',
        time: '2025-03-01T09:04:05.000Z', level: 'warn', message: '"\\x16\\x03" 400', fields: { vhost: 'shop.example:443', bytes: null },
      },
    ],
  },
  {
    name: 'elb',
    title: 'AWS load balancer access log',
    oneLine: true,
    layout: [
      ['{time} ', '{type} {time} '],
      '{balancer} {client} {target} {request_time} {target_time} {response_time} ', ['{status:status} ', '- '],
      '{target_status} {received_bytes:number} {bytes:number} "{message:from}{method} {url} {protocol:text}{message:to}" ',
      ['"{agent:text}" {cipher} {tls} ', ''], ['{target_group} "{trace_id:text}" "{domain:text}" ', ''],
    ],
    samples: [
      {
        text: 'https 2025-03-01T09:04:05.186641Z app/shop/50dc 192.0.2.7:2817 10.0.0.1:80 0.001 0.048 0.000 503 - 34 366 "GET https://shop.example:443/ HTTP/1.1" "curl/8.5" - - arn:tg "Root=1-5" "shop.example"',
        time: '2025-03-01T09:04:05.186Z', level: 'error', message: 'GET https://shop.example:443/ HTTP/1.1', fields: { target_time: 0.048, status: 503, trace_id: 'Root=1-5' },
      },
    ],
  },
  {
    name: 's3',
    title: 'Amazon S3 access log',
    oneLine: true,
    layout: [
      '{owner} {bucket} [{time}] {client} {requester} {request_id} {operation} {key} ', REQUEST,
      '{status:status}{message:to} {error_code} {bytes} {object_bytes} {total_ms} {turnaround_ms} ', ['"{referer:text}" "{agent:text}" ', ''],
    ],
    samples: [
      {
        text: '79a5 pics [01/Mar/2025:09:04:05 +0000] 192.0.2.7 - 3E57 REST.GET.OBJECT a.png "GET /a.png HTTP/1.1" 404 NoSuchKey 243 - 7 - "-" "curl/8.5" -',
        time: '2025-03-01T09:04:05.000Z', level: 'warn', message: '"GET /a.png HTTP/1.1" 404', fields: { bucket: 'pics', total_ms: 7 },
      },
    ],
  },
  {
    name: 'envoy',
    title: 'Envoy or Istio access log',
    oneLine: true,
    layout: [
      '[{time}] ', REQUEST, '{status:status}{message:to} {flags} ',
      ['{received_bytes:number} {bytes:number} ', '{details} {termination} "{failure:text}" {received_bytes:number} {bytes:number} '],
      '{duration_ms} {upstream_ms} "{forwarded_for:text}" "{agent:text}" "{request_id:text}" "{authority:text}" "{upstream:text}" ',
    ],
    samples: [
      {
        text: '[2025-03-01T09:04:05.310Z] "POST /pay HTTP/2" 504 UT 154 24 15000 - "-" "app/1" "cc21" "pay" "10.0.2.1:80"',
        time: '2025-03-01T09:04:05.310Z', level: 'error', message: '"POST /pay HTTP/2" 504', fields: { flags: 'UT', duration_ms: 15_000 },
      },
    ],
  },
  {
    name: 'haproxy',
    title: 'HAProxy HTTP log',
    oneLine: true,
    layout: [
      ['{time} {host} {app}[{pid:number}]: {client} [{accepted}] ', '{client} [{time}] ', '{time} {host} {app}[{pid:number}]: '],
      '{frontend} {backend}/{server} {request_ms}/{queue_ms}/{connect_ms}/{response_ms}/{total_ms} ', ['{status:status} ', '-1 '],
      '{bytes} {} {} {termination} {connections} {queues} ',
    ],
    samples: [
      {
        text: 'Mar  1 09:04:05 edge haproxy[14]: 192.0.2.7:3331 [01/Mar/2025:09:04:05.655] web shop/s1 10/0/30/69/109 200 2750 - - ---- 1/1/1/1/0 0/0 "GET / HTTP/1.1"',
        time: '2025-03-01T09:04:05.000Z', level: 'info', message: '"GET / HTTP/1.1"', fields: { server: 's1', total_ms: 109 },
      },
    ],
  },
  {
    name: 'nginx-error',
    title: 'nginx error log',
    layout: ['{time} [{level}] {pid:number}#{thread:number}: ', ['*{connection:number} ', '']],
    samples: [
      {
        text: '2025/03/01 09:04:05 [crit] 41#41: *20 connect() failed',
        time: '2025-03-01T09:04:05.000Z', level: 'fatal', message: 'connect() failed', fields: { pid: 41, connection: 20 },
      },
    ],
  },
  {
    name: 'apache-error',
    title: 'Apache error log',
    layout: [
      '[{time}] ', ['[{level}] ', '[{module:text}:{level}] '],
      ['[pid {pid:number}:tid {thread}] ', '[pid {pid:number}] ', ''], ['[client {client}] ', ''],
    ],
    samples: [
      {
        text: '[Sat Mar 01 09:04:05.120034 2025] [proxy:error] [pid 35:tid 43] [client 192.0.2.7:50] AH00959: backend is down',
        time: '2025-03-01T09:04:05.120Z', level: 'error', message: 'AH00959: backend is down', fields: { module: 'proxy', client: '192.0.2.7:50' },
      },
    ],
  },
  {
    name: 'syslog-5424',
    title: 'Syslog (RFC 5424)',
    layout: [
      ['<{priority:priority}>1 ', '{:number} <{priority:priority}>1 '], ['{time} ', '- '],
      '{host} {app} {pid} {msgid} ', ['- ', '[{data:text}] ', ''],
    ],
    samples: [
      {
        text: '<163>1 2025-03-01T10:04:05.003+01:00 db1 backup 88 - [job@1 id="7"] disk is full',
        time: '2025-03-01T09:04:05.003Z', level: 'error', message: 'disk is full', fields: { app: 'backup', pid: 88, msgid: null, data: 'job@1 id="7"' },
      },
    ],
  },
  {
    name: 'klog',
    title: 'klog or glog',
    mingles: true,
    layout: ['{level:letter}{time} {thread} {source}] '],
    dateOrder: 'mdy',
    samples: [
      {
        text: 'W0301 09:04:05.619632      17 reflector.go:53] "Watch ended" pod="shop/cart-1"',
        time: '2025-03-01T09:04:05.619Z', level: 'warn', message: '"Watch ended" pod="shop/cart-1"', fields: { source: 'reflector.go:53', pod: 'shop/cart-1' },
      },
    ],
  },
  {
    name: 'logcat',
    title: 'Android logcat',
    layout: [
      ['{time} ', ''], ['{pid:number} {thread:number} {level:letter} {tag:text}: ', '{level:letter}/{tag:text}({pid:text}): '],
    ],
    dateOrder: 'mdy',
    samples: [
      {
        text: '03-01 09:04:05.811  2001  2395 E Camera  : could not open',
        time: '2025-03-01T09:04:05.811Z', level: 'error', message: 'could not open', fields: { pid: 2001, tag: 'Camera' },
      },
      { text: 'V/Sync( 585): idle', level: 'trace', message: 'idle', fields: { pid: 585 } },
    ],
  },
  {
    name: 'logcat-long',
    title: 'Android logcat -v long',
    layout: ['[ {time} {pid:number}:', [' ', ''], '{thread} {level:letter}/{tag:text} ]'],
    dateOrder: 'mdy',
    details: /^\[ .* \]\r?\n(?<message>.*)/m,
    samples: [
      {
        text: '[ 03-01 09:04:05.811  2001: 2395 E/Camera   ]\ncould not open',
        time: '2025-03-01T09:04:05.811Z', level: 'error', message: 'could not open', fields: { pid: 2001, tag: 'Camera' },
      },
    ],
  },
  {
    name: 'spring',
    title: 'Spring Boot',
    layout: [
      '{time} {level} ', ['{trace:bracketed} ', ''], '{pid:number} --- ',
      [`{app:bracketed} ${THREAD} {trace:bracketed} `, `{app:bracketed} ${THREAD} `, `${THREAD} `], '{logger} : ',
    ],
    samples: [
      {
        text: '2025-03-01T10:04:05.120+01:00  WARN 7 --- [shop] [           main] c.e.shop.Cart     : Cart is empty',
        time: '2025-03-01T09:04:05.120Z', level: 'warn', message: 'Cart is empty', fields: { app: 'shop', thread: 'main', logger: 'c.e.shop.Cart' },
      },
    ],
  },
  {
    name: 'logback',
    title: 'Logback or Log4j 2',
    layout: [`{time:clock} ${THREAD} {level} {logger} `, ['- ', '-- ', '{context:bracketed} - ']],
    samples: [
      {
        text: '2025-03-01 09:04:05.120 [pool-1 worker] ERROR c.e.Pay - Declined\njava.io.IOException: no\n\tat c.e.Pay.run(Pay.java:9)',
        time: '2025-03-01T09:04:05.120Z', level: 'error', message: 'Declined', fields: { thread: 'pool-1 worker', logger: 'c.e.Pay' },
      },
    ],
  },
  {
    name: 'log4j',
    title: 'Log4j',
    layout: [
      '{time:clock} {level} ',
      [`${THREAD} {logger}: `, `${THREAD} {logger} - `, '{logger:bracketed} ({thread:text}) ', '{logger} - '],
    ],
    samples: [
      {
        text: '2025-03-01 09:04:05,978 FATAL [IPC handler 3] org.shop.Store: Out of space',
        time: '2025-03-01T09:04:05.978Z', level: 'fatal', message: 'Out of space', fields: { thread: 'IPC handler 3', logger: 'org.shop.Store' },
      },
    ],
  },
  {
    name: 'slf4j',
    title: 'SLF4J simple, or Log4j with no times',
    layout: [['{elapsed_ms:number} ', ''], `${THREAD} {level} {logger} `, ['- ', '{context} - ']],
    samples: [
      {
        text: '15 [main] ERROR org.shop.Pay  - Declined\njava.io.IOException: no',
        level: 'error', message: 'Declined', fields: { elapsed_ms: 15, thread: 'main', logger: 'org.shop.Pay' },
      },
    ],
  },
  {
    name: 'java-util',
    title: 'java.util.logging, on two lines',
    layout: ['{time} {logger} ', ['{method} ', '']],
    details: /^[A-Z][a-z]{2} \d.* [AP]M \S+(?: \S+)?\r?\n(?<level>SEVERE|WARNING|INFO|CONFIG|FINE|FINER|FINEST): (?<message>.*)/m,
    samples: [
      {
        text: 'Mar 01, 2025 9:04:05 AM org.shop.Store start\nSEVERE: Could not bind',
        time: '2025-03-01T09:04:05.000Z', level: 'error', message: 'Could not bind', fields: { logger: 'org.shop.Store', method: 'start' },
      },
    ],
  },
  {
    name: 'celery',
    title: 'Celery',
    layout: ['[{time}: {level}/{process}] '],
    samples: [
      {
        text: '[2025-03-01 09:04:05,120: ERROR/ForkPoolWorker-1] Task failed',
        time: '2025-03-01T09:04:05.120Z', level: 'error', message: 'Task failed', fields: { process: 'ForkPoolWorker-1' },
      },
    ],
  },
  {
    name: 'python',
    title: 'Python logging',
    layout: [['{time} ', ''], ['{level}:{logger}:', '- {logger} - {level} - ']],
    samples: [
      { text: 'CRITICAL:shop.db:disk: full', level: 'fatal', message: 'disk: full', fields: { logger: 'shop.db' } },
      {
        text: '2025-03-01 09:04:05,465 - shop.db - WARNING - slow query\nTraceback (most recent call last):',
        time: '2025-03-01T09:04:05.465Z', level: 'warn', message: 'slow query', fields: { logger: 'shop.db' },
      },
    ],
  },
  {
    name: 'ruby',
    title: 'Ruby Logger, as in Rails',
    layout: ['{:letter}, [{time} #{pid:number}] {level:label} -- {app:text}: ', ['{request_id:bracketed} ', '']],
    samples: [
      {
        text: 'E, [2025-03-01T09:04:05.895701 #19] ERROR -- : [4be1] Completed 500 in 9ms',
        time: '2025-03-01T09:04:05.895Z', level: 'error', message: 'Completed 500 in 9ms', fields: { pid: 19, request_id: '4be1' },
      },
    ],
  },
  {
    name: 'rails',
    title: 'Rails requests',
    layout: [['{request_id:bracketed} ', ''], '{message:from}Started {method} "{path:text}"{message:to} for {client} at {time} '],
    details: /^(?:\[\S+\] )?Processing by (?<action>\S+)[^]*?^(?:\[\S+\] )?Completed (?<status>\d+) [^\n]*?in (?<duration_ms>[\d.]+)ms/m,
    samples: [
      {
        text: 'Started GET "/cart" for 192.0.2.7 at 2025-03-01 10:04:05 +0100\nProcessing by Carts#show as HTML\nCompleted 200 OK in 31ms (Views: 9ms)',
        time: '2025-03-01T09:04:05.000Z', message: 'Started GET "/cart"', fields: { action: 'Carts#show', status: 200, duration_ms: 31 },
      },
    ],
  },
  {
    name: 'monolog',
    title: 'Monolog, as in Laravel and Symfony',
    layout: ['[{time}] {channel}.{level}: '],
    trailingJson: true,
    samples: [
      {
        text: '[2025-03-01 09:04:05] production.ERROR: No stock {"sku":"A7"}',
        time: '2025-03-01T09:04:05.000Z', level: 'error', message: 'No stock', fields: { channel: 'production', sku: 'A7' },
      },
    ],
  },
  {
    name: 'zap-console',
    title: 'Go zap, console encoding',
    layout: [['{time}\t', '{time:epoch}\t'], '{level}\t', [`${GO_CALLER}\t`, `{logger}\t${GO_CALLER}\t`, '']],
    trailingJson: true,
    samples: [
      {
        text: '2025-03-01T09:04:05.856Z\terror\tqueue/send.go:128\tExport failed\t{"items": 45}\nmain.run\n\tmain.go:9',
        time: '2025-03-01T09:04:05.856Z', level: 'error', message: 'Export failed', fields: { caller: 'queue/send.go:128', items: 45 },
      },
    ],
  },
  {
    name: 'go',
    title: 'Go log, with file names',
    layout: [`{time} ${GO_CALLER}: `],
    samples: [
      {
        text: '2025/03/01 09:04:05 main.go:31: listening on :80',
        time: '2025-03-01T09:04:05.000Z', message: 'listening on :80', fields: { caller: 'main.go:31' },
      },
    ],
  },
  {
    name: 'rust',
    title: 'Rust env_logger',
    layout: ['[', ['{time} ', ''], '{level} {target}] '],
    samples: [
      {
        text: '[2025-03-01T09:04:05Z WARN  shop::db] pool is low',
        time: '2025-03-01T09:04:05.000Z', level: 'warn', message: 'pool is low', fields: { target: 'shop::db' },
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
  {
    name: 'busybox',
    title: 'Syslog that names its facility and severity, as BusyBox and OpenWrt do',
    layout: [['{time} {facility}.{level} ', '{time} {host} {facility}.{level} '], ['{app}[{pid:number}]: ', '{app}: ', '']],
    samples: [
      {
        text: 'Mar  1 09:04:05 gate daemon.err dnsmasq[81]: no servers',
        time: '2025-03-01T09:04:05.000Z', level: 'error', message: 'no servers', fields: { facility: 'daemon', app: 'dnsmasq' },
      },
    ],
  },
  {
    name: 'php',
    title: 'PHP error log',
    layout: ['[{time}] PHP ', ['{level}: ', '{level} error: ', '{:word} {level}: ', '{:word} fatal {level}: ']],
    samples: [
      {
        text: '[01-Mar-2025 10:04:05 Europe/Berlin] PHP Fatal error:  Uncaught Exception\nStack trace:',
        time: '2025-03-01T09:04:05.000Z', level: 'fatal', message: 'Uncaught Exception',
      },
    ],
  },
  {
    name: 'erlang',
    title: 'Erlang reports, as in older RabbitMQ',
    layout: ['={report:label} REPORT==== {time} ==='],
    details: /===\r?\n\s*(?<message>.*)/m,
    samples: [
      {
        text: '=ERROR REPORT==== 1-Mar-2025::09:04:05 ===\nclosing connection',
        time: '2025-03-01T09:04:05.000Z', level: 'error', message: 'closing connection',
      },
    ],
  },
  {
    name: 'syslog',
    title: 'Syslog (RFC 3164) and journalctl',
    layout: [
      ['<{priority:priority}>', ''], '{time} {host} ',
      ['{app}[{pid:number}]: ', '{app}: ', '{app}[{pid:number}] <{level}>: ', '{app}[{pid:number}] ({unit:text}): ', '{app:text}[{pid:number}]: '],
    ],
    samples: [
      {
        text: 'Mar  1 09:04:05 web1 sshd[811]: error: key exchange failed port=22',
        time: '2025-03-01T09:04:05.000Z', level: 'error', message: 'error: key exchange failed port=22', fields: { host: 'web1', app: 'sshd', pid: 811, port: 22 },
      },
      { text: '<12>Mar  1 09:04:05 web1 kernel: eth0 down', time: '2025-03-01T09:04:05.000Z', level: 'warn', message: 'eth0 down' },
    ],
  },
  {
    name: 'auditd',
    title: 'Linux audit',
    oneLine: true,
    layout: [['node={host} ', ''], 'type={event} msg=audit({time:epoch}:{serial:number}): '],
    samples: [
      {
        text: 'type=SYSCALL msg=audit(1740819845.243:87): syscall=2 success=no',
        time: '2025-03-01T09:04:05.243Z', message: 'syscall=2 success=no', fields: { event: 'SYSCALL', serial: 87, success: 'no' },
      },
    ],
  },
  {
    name: 'dmesg',
    title: 'Kernel ring buffer',
    layout: [['[ {uptime:from}{:number}.{:number}{uptime:to}] ', '[{uptime:from}{:number}.{:number}{uptime:to}] ']],
    samples: [{ text: '[   12.500000] usb 1-1: reset', message: 'usb 1-1: reset', fields: { uptime: 12.5 } }],
  },
];
