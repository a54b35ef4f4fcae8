import type { TextFormat } from './text-format.ts';

const GO_CALLER = '{caller:from}{}.go:{:number}{caller:to}';
const THREAD = '{thread:bracketed}';

// oxfmt-ignore
export const APPLICATION_FORMATS: TextFormat[] = [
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
    secondLine: ['{level}: '],
    samples: [
      {
        text: 'Mar 01, 2025 9:04:05 AM org.shop.Store start\nSEVERE: Could not bind',
        time: '2025-03-01T09:04:05.000Z', level: 'error', message: 'Could not bind', fields: { logger: 'org.shop.Store', method: 'start' },
      },
    ],
  },
  {
    name: 'dotnet',
    title: '.NET console logger',
    layout: [['{time:clock} ', ''], '{level}: {logger}[{event_id:number}] '],
    secondLine: [' '],
    samples: [
      {
        text: 'fail: Shop.Cart[13]\n      Could not save\n      System.InvalidOperationException: no\n      Error: it was closed',
        level: 'error', message: 'Could not save', fields: { logger: 'Shop.Cart', event_id: 13 },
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
    secondLine: [[' ', '']],
    samples: [
      {
        text: '=ERROR REPORT==== 1-Mar-2025::09:04:05 ===\nclosing connection',
        time: '2025-03-01T09:04:05.000Z', level: 'error', message: 'closing connection',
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
];
