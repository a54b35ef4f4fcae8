import type { TextFormat } from './text-format.ts';

// oxfmt-ignore
export const SYSTEM_FORMATS: TextFormat[] = [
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
    secondLine: [],
    samples: [
      {
        text: '[ 03-01 09:04:05.811  2001: 2395 E/Camera   ]\ncould not open',
        time: '2025-03-01T09:04:05.811Z', level: 'error', message: 'could not open', fields: { pid: 2001, tag: 'Camera' },
      },
    ],
  },
  {
    name: 'macos',
    title: 'macOS log show',
    layout: [
      '{time} {thread:from}0x{}{thread:to} ', ['Default{:info} ', 'Fault{:fatal} ', '{level} ', '{type} '],
      '{activity} {pid:number} {ttl:number} {app:text}: ',
    ],
    samples: [
      {
        text: '2025-03-01 10:04:05.120034+0100 0x1a2c     Fault       0x0                  88     0    locationd: (Core) No fix',
        time: '2025-03-01T09:04:05.120Z', level: 'fatal', message: '(Core) No fix', fields: { pid: 88, app: 'locationd' },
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
    name: 'syslog',
    title: 'Syslog (RFC 3164) and journalctl',
    layout: [
      ['<{priority:priority}>', ''], '{time} {host} ',
      ['{app}[{pid:number}]: ', '{app:from}%{}-{:priority}-{}{app:to}: ', '{app}: ', '{app}[{pid:number}] <{level}>: ', '{app}[{pid:number}] ({unit:text}): ', '{app:text}[{pid:number}]: '],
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
    name: 'fluent-bit',
    title: 'Fluent Bit',
    signature: /^\[\d{4}\/\d\d\/\d\d [\d:.]+\] \[(?: info| warn|error|debug|trace)\] /,
    layout: ['[{time}] ', ['[ {level}] ', '[{level}] '], ['[{component:text}] ', '']],
    samples: [
      {
        text: '[2025/03/01 09:04:05] [ warn] [output:es:es.0] failed to flush chunk',
        time: '2025-03-01T09:04:05.000Z', level: 'warn', message: 'failed to flush chunk', fields: { component: 'output:es:es.0' },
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
