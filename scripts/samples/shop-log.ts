// An hour of an invented bookshop. Checkout 2.14.0 keeps a database connection each time it refuses an expired gift
// card, until the pool is dry and every order fails. A slow spell at the payment provider is a false lead.
import { createDice } from './dice.ts';

const START_MS = Date.UTC(2026, 10, 27, 1, 50);
const minute = (minutes: number): number => START_MS + minutes * 60_000;
const [DEPLOY_MS, ROLLBACK_MS, END_MS] = [minute(14), minute(52), minute(62)];
const PROVIDER_SLOW = { fromMs: minute(22), toMs: minute(25) };
const POOL_SIZE = 20;
const POOL_WAIT_MS = 5000;

const REFUSED_STACK = `GiftCardError: gift card has expired
    at redeemGiftCard (/srv/shop/src/checkout/gift-cards.js:12:11)
    at async placeOrder (/srv/shop/src/checkout/orders.js:8:26)`;
const TIMEOUT_STACK = `PoolTimeoutError: no connection free after 5000ms
    at Timeout._onTimeout (/srv/shop/src/checkout/pool.js:20:16)
    at async placeOrder (/srv/shop/src/checkout/orders.js:14:22)`;
const SEARCHES = [
  'sourdough',
  'le guin',
  'tide tables',
  'borges',
  'knots',
  'café guide',
  'bird songs',
  'atlas',
] as const;

interface Entry {
  atMs: number;
  level: string;
  service: string;
  event: string;
  msg: string;
  [field: string]: unknown;
}

export function shopLog(): string {
  const dice = createDice(20_261_127);
  const entries: Entry[] = [];
  const leaksMs: number[] = [];
  const waitsMs: number[] = [];
  const isNewVersion = (atMs: number): boolean => atMs >= DEPLOY_MS && atMs < ROLLBACK_MS;
  const leakedAt = (atMs: number): number => (isNewVersion(atMs) ? leaksMs.filter((leak) => leak <= atMs).length : 0);
  const log = (atMs: number, level: string, service: string, event: string, msg: string, fields = {}): void => {
    entries.push({ atMs, level, service, event, msg, ...fields });
  };

  function request(startMs: number): void {
    const trace = { trace_id: dice.hex(16), customer: `c${dice.between(1000, 4999)}` };
    let nowMs = startMs;
    const step = (tookMs: number, level: string, service: string, event: string, msg: string, fields = {}): void =>
      log((nowMs += tookMs), level, service, event, msg, { ...fields, ...trace });

    function answer(method: string, route: string, status = 200): void {
      const fields = { http: { method, route, status }, latency_ms: nowMs + 2 - startMs };
      step(2, status >= 500 ? 'error' : 'info', 'gateway', 'request', `${method} ${route} answered ${status}`, fields);
    }

    function checkOut(): void {
      const version = { version: isNewVersion(nowMs) ? '2.14.0' : '2.13.4' };
      step(1, 'debug', 'gateway', 'route', 'forwarding to checkout');
      step(dice.between(1, 3), 'debug', 'checkout', 'order', 'placing an order', version);
      step(dice.between(3, 9), 'debug', 'cart', 'cart', `cart read with ${dice.between(1, 6)} books`);
      if (leakedAt(nowMs) >= POOL_SIZE) {
        waitsMs.push(nowMs);
        const fields = { ...version, stack: TIMEOUT_STACK };
        step(
          POOL_WAIT_MS,
          'error',
          'checkout',
          'order',
          `order failed: no connection free after ${POOL_WAIT_MS}ms`,
          fields,
        );
        return answer('POST', '/checkout', 503);
      }
      const card = isNewVersion(nowMs) ? dice.roll() : 1;
      if (card < 0.045) {
        step(6, 'warn', 'checkout', 'gift_card', 'gift card refused: gift card has expired', {
          ...version,
          stack: REFUSED_STACK,
        });
        leaksMs.push(nowMs);
      } else if (card < 0.2) {
        step(9, 'info', 'checkout', 'gift_card', 'gift card redeemed', {
          ...version,
          covered: dice.pick([10, 20, 25, 50]),
        });
      }
      nowMs += Math.max(0, leakedAt(nowMs) - 15) * dice.between(40, 160);
      if (nowMs >= PROVIDER_SLOW.fromMs && nowMs < PROVIDER_SLOW.toMs && dice.roll() < 0.7) {
        step(dice.between(1200, 1500), 'warn', 'payments', 'charge', 'provider timed out, retry 1 of 3');
      }
      const providerMs = dice.between(90, 260);
      step(providerMs, 'info', 'payments', 'charge', `charge ch_${dice.hex(8)} accepted`, { provider_ms: providerMs });
      const total = dice.between(700, 12_000) / 100;
      step(dice.between(4, 12), 'info', 'checkout', 'order', `order ${dice.between(410_000, 499_999)} placed`, {
        ...version,
        total,
      });
      step(dice.between(1, 4), 'info', 'mailer', 'mail', 'receipt queued');
      answer('POST', '/checkout');
    }

    const kind = dice.roll();
    if (kind < 0.17) return checkOut();
    if (kind < 0.32) {
      step(dice.between(6, 20), 'info', 'cart', 'cart', `book ${dice.between(1, 9000)} added to the cart`);
      return answer('POST', '/cart');
    }
    if (kind < 0.52) {
      step(
        dice.between(18, 110),
        'info',
        'search',
        'search',
        `"${dice.pick(SEARCHES)}" found ${dice.between(0, 240)} books`,
      );
      return answer('GET', '/search');
    }
    const book = dice.between(1, 9000);
    if (kind > 0.992) {
      step(dice.between(8, 30), 'warn', 'catalog', 'lookup', `book ${book} is not in the catalogue`);
      return answer('GET', '/books/:id', 404);
    }
    const cached = dice.roll() < 0.8;
    step(
      cached ? dice.between(1, 4) : dice.between(15, 70),
      'debug',
      'catalog',
      'lookup',
      `cache ${cached ? 'hit' : 'miss'} for book ${book}`,
    );
    answer('GET', '/books/:id');
  }

  for (let atMs = START_MS; atMs < END_MS; atMs += dice.between(20, 1150)) request(atMs);
  for (let atMs = START_MS + 5000; atMs < END_MS; atMs += 10_000) {
    const waiting = waitsMs.filter((sinceMs) => sinceMs <= atMs && atMs < sinceMs + POOL_WAIT_MS).length;
    const pool = { size: POOL_SIZE, in_use: Math.min(POOL_SIZE, leakedAt(atMs) + dice.between(0, 2)), waiting };
    log(atMs, 'debug', 'checkout', 'pool', 'connection pool', { pool });
  }
  for (let atMs = minute(3); atMs < END_MS; atMs += 900_000)
    log(atMs, 'warn', 'gateway', 'tls', 'certificate expires in 19 days');
  log(DEPLOY_MS, 'info', 'checkout', 'deploy', 'checkout 2.14.0 started', {
    version: '2.14.0',
    features: 'gift-cards',
  });
  log(ROLLBACK_MS, 'info', 'checkout', 'deploy', 'checkout 2.13.4 started', { version: '2.13.4', reason: 'rollback' });

  return entries
    .toSorted((a, b) => a.atMs - b.atMs)
    .map(({ atMs, ...entry }) => `${JSON.stringify({ time: new Date(atMs).toISOString(), ...entry })}\n`)
    .join('');
}
