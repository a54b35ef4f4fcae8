// A web shop's log of any size, in four formats, together with the right answers about it.
import { closeSync, openSync, writeSync } from 'node:fs';

export const SHOP_FORMATS = ['jsonl', 'logfmt', 'text', 'fluxtion'] as const;
export type ShopFormat = (typeof SHOP_FORMATS)[number];

/** What each format calls the same things. */
export const SHOP_FIELDS = {
  jsonl: { service: 'service', status: 'http.status', latency: 'latency_ms', trace: 'trace_id' },
  logfmt: { service: 'service', status: 'status', latency: 'latency_ms', trace: 'trace_id' },
  text: { service: 'source', status: 'status', latency: 'latency_ms', trace: 'trace_id' },
  fluxtion: { service: 'thread', status: 'router.status', latency: 'monitor.latency_ms', trace: 'router.trace' },
};

export const PHRASES = { rare: 'checksum mismatch', common: 'cache', incident: 'connection pool exhausted' };

type Counts = Record<string, number>;

export interface Truth {
  records: number;
  firstMs: number;
  lastMs: number;
  byLevel: Counts;
  byEvent: Counts;
  byService: Counts;
  byStatus: Counts;
  /** Records by the minute, counted from 1970. */
  byMinute: Counts;
  containing: Counts;
  latency: { sum: number; min: number; max: number; p50: number; p90: number; p99: number; over200: number };
}

interface Entry {
  timeMs: number;
  level: string;
  event: string;
  message: string;
  service: string;
  trace: string;
  status: number;
  latency: number;
  stack?: string;
}

/** Mulberry32. */
class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = seed * 2_654_435_761;
  }

  share() {
    const state = (this.state = (this.state + 0x6d2b79f5) | 0);
    const once = Math.imul(state ^ (state >>> 15), state | 1);
    const twice = once ^ (once + Math.imul(once ^ (once >>> 7), once | 61));
    return ((twice ^ (twice >>> 14)) >>> 0) / 2 ** 32;
  }

  under(limit: number) {
    return Math.floor(this.share() * limit);
  }

  oneOf<T>(...choices: T[]) {
    return choices[this.under(choices.length)]!;
  }

  id() {
    return (2 ** 32 + this.under(2 ** 32)).toString(16).slice(1);
  }
}

interface Happening {
  percent: number;
  level: string;
  event: string;
  tell(dice: Dice): string;
}

const customer = (dice: Dice) =>
  dice.oneOf('ada', 'björn', 'chen', 'dara', 'émile', 'femi', '花子', 'ivan') + dice.under(5000);
const address = (dice: Dice) => [10, dice.under(8), dice.under(256), dice.under(256)].join('.');
const wish = (dice: Dice) => dice.oneOf('red shoes', 'lamp', 'usb-c hub', 'café table');

// oxfmt-ignore
const HAPPENINGS: Happening[] = [
  { percent: 40, level: 'info', event: 'Request', tell: (dice) => `GET /api/items/${dice.under(90_000)} completed` },
  { percent: 14, level: 'debug', event: 'Lookup', tell: (dice) => `cache hit for key item:${dice.under(90_000)}` },
  { percent: 6, level: 'debug', event: 'Lookup', tell: (dice) => `Cache miss for key item:${dice.under(90_000)}, loading` },
  { percent: 12, level: 'info', event: 'Order', tell: (dice) => `order ${dice.id()} placed with ${dice.under(9) + 1} items` },
  { percent: 10, level: 'info', event: 'Login', tell: (dice) => `user ${customer(dice)} signed in from ${address(dice)}` },
  { percent: 10, level: 'info', event: 'Search', tell: (dice) => `query "${wish(dice)}" gave ${dice.under(400)} results` },
  { percent: 6.5, level: 'warn', event: 'Retry', tell: (dice) => `retry ${dice.under(3) + 1} of 3 after timeout` },
  { percent: 1.498, level: 'error', event: 'Failure', tell: (dice) => `upstream answered ${dice.oneOf(500, 502, 503)} for order ${dice.id()}` },
  { percent: 0.002, level: 'error', event: 'Failure', tell: (dice) => `${PHRASES.rare} in segment ${dice.under(999)}` },
];

function happening(dice: Dice) {
  let left = dice.share() * 100;
  for (const candidate of HAPPENINGS) if ((left -= candidate.percent) < 0) return candidate;
  return HAPPENINGS[0]!;
}

function stackTrace(dice: Dice, service: string) {
  const lines = ['java.io.IOException: call failed'];
  for (let frames = dice.under(6) + 3; frames > 0; frames--) {
    lines.push(`\tat shop.${service}.Handler.step${dice.under(9)}(Handler.java:${dice.under(400)})`);
  }
  return lines.join('\n');
}

function entryAt(dice: Dice, timeMs: number, poolIsEmpty: boolean): Entry {
  const what = happening(dice);
  let entry: Entry = {
    timeMs,
    level: what.level,
    event: what.event,
    message: what.tell(dice),
    service: dice.oneOf('gateway', 'gateway', 'catalog', 'catalog', 'cart', 'checkout', 'payments', 'search'),
    trace: dice.id() + dice.id(),
    status: what.level === 'error' ? 502 : 200,
    latency: Math.floor(Math.exp(2 + 1.5 * (dice.share() + dice.share() + dice.share() - 0.5))) + 1,
  };
  if (poolIsEmpty && entry.service === 'payments') {
    entry.latency += 3000;
    const message = `${PHRASES.incident} after waiting ${entry.latency}ms`;
    if (dice.share() < 0.5) entry = { ...entry, level: 'error', event: 'Failure', status: 503, message };
  }
  if (entry.level === 'error' && dice.share() < 0.3) entry.stack = stackTrace(dice, entry.service);
  return entry;
}

const measures = ({ status, latency, trace }: Entry) => `status=${status} latency_ms=${latency} trace_id=${trace}`;

const WRITERS: Record<ShopFormat, (entry: Entry, time: string) => string> = {
  jsonl({ level, service, event, message: msg, status, latency, trace, stack }, time) {
    return JSON.stringify({
      time,
      level,
      service,
      event,
      msg,
      http: { status },
      latency_ms: latency,
      trace_id: trace,
      stack,
    });
  },
  logfmt(entry, time) {
    const head = `time=${time} level=${entry.level} service=${entry.service} event=${entry.event}`;
    const stack = entry.stack ? ` stack=${JSON.stringify(entry.stack)}` : '';
    return `${head} msg=${JSON.stringify(entry.message)} ${measures(entry)}${stack}`;
  },
  text(entry, time) {
    const line = [time, entry.level.toUpperCase().padEnd(5), `[${entry.service}]`, entry.message, measures(entry)].join(
      ' ',
    );
    return entry.stack ? `${line}\n${entry.stack}` : line;
  },
  fluxtion({ timeMs, level, service, event, message, status, trace, latency }, time) {
    const fields = [
      `eventTime: ${timeMs}`,
      `logTime: ${timeMs}`,
      'groupingId: null',
      `event: ${event}`,
      `eventToString: ${event}[${message}]`,
      `thread: ${service}`,
      'nodeLogs:',
      `    - router: { status: ${status}, trace: t${trace}}`,
      `    - monitor: { latency_ms: ${latency}, slow: ${latency > 200}}`,
      `endTime: ${timeMs + 1}`,
    ];
    return `#${time.slice(11, -1)} [${service}] ${level.toUpperCase()} audit\neventLogRecord:\n    ${fields.join('\n    ')}\n---`;
  },
};

class Witness {
  private readonly latencies: Counts = {};
  private readonly seen = {
    records: 0,
    firstMs: Infinity,
    lastMs: 0,
    byLevel: {},
    byEvent: {},
    byService: {},
    byStatus: {},
    byMinute: {},
    containing: Object.fromEntries(Object.values(PHRASES).map((phrase) => [phrase, 0])),
  };

  see({ timeMs, level, event, service, status, latency, message }: Entry) {
    const { seen } = this;
    const add = (counts: Counts, key: string | number) => (counts[key] = (counts[key] ?? 0) + 1);
    seen.records++;
    seen.firstMs = Math.min(seen.firstMs, timeMs);
    seen.lastMs = timeMs;
    add(seen.byLevel, level);
    add(seen.byEvent, event);
    add(seen.byService, service);
    add(seen.byStatus, status);
    add(seen.byMinute, Math.floor(timeMs / 60_000));
    add(this.latencies, latency);
    const lower = message.toLowerCase();
    for (const phrase of Object.values(PHRASES)) if (lower.includes(phrase)) add(seen.containing, phrase);
  }

  truth(): Truth {
    const ascending = Object.entries(this.latencies).map(([value, count]) => ({ value: Number(value), count }));
    const total = (weigh: (value: number) => number) =>
      ascending.reduce((sum, { value, count }) => sum + count * weigh(value), 0);
    const percentile = (percent: number) => {
      let rank = Math.max(1, Math.ceil((percent * this.seen.records) / 100));
      return ascending.find(({ count }) => (rank -= count) <= 0)!.value;
    };
    const [min, p50, p90, p99, max] = [0, 50, 90, 99, 100].map(percentile) as [number, number, number, number, number];
    return {
      ...this.seen,
      latency: { sum: total((value) => value), min, max, p50, p90, p99, over200: total((value) => +(value > 200)) },
    };
  }
}

const ENTRIES_PER_WRITE = 100;

/** Unless `healthy`, the payments service runs out of connections between 60% and 63% of the way through. */
export function writeShopLog(
  path: string,
  { format, megabytes, seed, healthy }: { format: ShopFormat; megabytes: number; seed: number; healthy?: boolean },
): Truth {
  const dice = new Dice(seed);
  const witness = new Witness();
  const file = openSync(path, 'w');
  const size = megabytes * 1e6;
  let timeMs = Date.parse('2026-03-01T00:00:00Z');
  for (let written = 0; written < size;) {
    const poolIsEmpty = !healthy && written >= size * 0.6 && written < size * 0.63;
    const lines = Array.from({ length: ENTRIES_PER_WRITE }, () => {
      timeMs += dice.under(20);
      const entry = entryAt(dice, timeMs, poolIsEmpty);
      witness.see(entry);
      return WRITERS[format](entry, new Date(timeMs).toISOString());
    });
    written += writeSync(file, `${lines.join('\n')}\n`);
  }
  closeSync(file);
  return witness.truth();
}
