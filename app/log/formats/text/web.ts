import type { TextFormat } from './text-format.ts';

const REQUEST = [
  '{message:from}"{method} {path} {protocol}" ',
  '{message:from}"{method} {path}" ',
  '{message:from}"{:text}" ',
];

// oxfmt-ignore
export const WEB_FORMATS: TextFormat[] = [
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
    name: 'django',
    title: "Django's development server",
    layout: ['[{time}] ', REQUEST, '{status:status}{message:to} {bytes:number} '],
    samples: [
      {
        text: '[01/Mar/2025 09:04:05] "POST /pay HTTP/1.1" 500 145',
        time: '2025-03-01T09:04:05.000Z', level: 'error', message: '"POST /pay HTTP/1.1" 500', fields: { path: '/pay', bytes: 145 },
      },
    ],
  },
  {
    name: 'gin',
    title: 'Gin access log',
    mingles: true,
    layout: ['[GIN] {time} | {status:status} | {latency} | {client} | {message:from}{method} "{path:text}"{message:to} '],
    samples: [
      {
        text: '[GIN] 2025/03/01 - 09:04:05 | 404 |      45.1µs |       192.0.2.7 | GET      "/cart"',
        time: '2025-03-01T09:04:05.000Z', level: 'warn', message: 'GET      "/cart"', fields: { status: 404, latency: '45.1µs', path: '/cart' },
      },
    ],
  },
  {
    name: 'squid',
    title: 'Squid access log',
    oneLine: true,
    layout: ['{time:epoch} {duration_ms:number} {client} {result}/{status:status} {bytes:number} {message:from}{method} {url}{message:to} {user} {hierarchy}/{peer} {content_type} '],
    samples: [
      {
        text: '1740819845.120    180 192.0.2.7 TCP_DENIED/403 411 CONNECT shop.example:443 - HIER_NONE/- text/html',
        time: '2025-03-01T09:04:05.120Z', level: 'warn', message: 'CONNECT shop.example:443', fields: { duration_ms: 180, result: 'TCP_DENIED' },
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
    signature: /^\[(?:[A-Z][a-z]{2} [A-Z][a-z]{2} |[^\]]*\] \[\w*:\w+\] )/,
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
];
