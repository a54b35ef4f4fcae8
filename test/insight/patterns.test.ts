import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { minePatterns } from '../../app/log/patterns/mine.ts';
import { MAX_SHAPES, ShapeTable } from '../../app/log/patterns/shape-table.ts';
import { inquest } from '../support/command-line.ts';

/** Each message's template, with the messages divided among tables at `cuts`. */
async function mine(messages, cuts = []) {
  const bounds = [0, ...cuts.toSorted((a, b) => a - b), messages.length];
  let shapes = [];
  const templates = await minePatterns(async (rules) => {
    shapes = [];
    return bounds.slice(1).map((end, i) => {
      const table = new ShapeTable(rules);
      for (const message of messages.slice(bounds[i], end)) {
        const bytes = Buffer.from(message);
        shapes.push(table.shapes[table.add(bytes, 0, bytes.length)]);
      }
      return table;
    });
  });
  return shapes.map((shape) => templates.get(shape));
}

const distinct = (templates) => [...new Set(templates.map(({ template }) => template))];
/** A different word, with no digit, for each number. */
const word = (n) => `${n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}x`;

describe('mining', () => {
  test.each([
    ['numbers and ids', ['job 7 took 34ms', 'job a9f-3 took 1.5s'], ['job <*> took <*>']],
    ['addresses', ['lost 10.0.0.1:80 again', 'lost db.example.com:5432 again'], ['lost <*> again']],
    ['paths, keeping what they share', ['GET /api/items/1 done', 'GET /api/carts/mine done'], ['GET /api/<*> done']],
    ['query strings', ['GET /a?x=1&sort=name done', 'GET /b?page=2;all done'], ['GET /<*> done']],
    ['values in brackets', ['from a.example.com (1) now', 'from 10.0.0.1:2 (1) now'], ['from <*> (<*>) now']],
    ['values of keys', ['login ok role=admin', 'login ok role=guest'], ['login ok role=<*>']],
    ['quoted words', ['query "red shoes" ran', 'query "lamp" ran'], ['query "<*>" ran']],
    ['sizes in any unit', ['wrote 3 KB today', 'wrote 1.5 MB today'], ['wrote <*> today']],
    ['dates', ['due Fri Jun 17 2005', 'due Mon Aug 1 2005'], ['due <*>']],
    ['users', ['closed for user ada', 'closed for user björn'], ['closed for user <*>']],
    [
      'a word that takes many values',
      ['red', 'green', 'blue', 'pink'].map((c) => `painted it ${c}`),
      ['painted it <*>'],
    ],
    ['text with no spaces', ['用户12登录成功', '用户7登录成功', '订单3已取消'], ['用户<*>登录成功', '订单<*>已取消']],
    ['only the first line', ['call failed\n\tat a.B', 'call failed\r\n\tat c.D'], ['call failed']],
    [
      'requests, keeping their routes',
      ['/api/v1/orders/7', '/api/v1/orders/latest', '/health'].map((path) => `"GET ${path} HTTP/1.1" 200`),
      ['"GET /api/<*>/orders/<*> HTTP/<*>" <*>', '"GET /health HTTP/<*>" <*>'],
    ],
    ['empty messages', ['', ' '], ['']],
  ])('sees through %s', async (_, messages, templates) => {
    expect(distinct(await mine(messages))).toEqual(templates);
  });

  test.each([
    [['started', 'stopped', 'paused', 'resumed', 'failed'].map((verb) => `the machine ${verb} now`)],
    [['GET', 'PUT', 'POST', 'DELETE'].map((method) => `served "${method} /a/1" in time`)],
    [['IO', 'Timeout', 'Parse', 'State'].map((kind) => `call threw shop.${kind}Exception again`)],
    [['user.login.ok id=1', 'user.login.failed id=2', 'order.paid id=3', 'order.sent id=4']],
    [['user 5 logged in', 'user 5 never logged in']],
    [['ready', 'idle', 'busy', 'away']],
  ])('keeps events apart: %j', async (messages) => {
    expect(distinct(await mine(messages))).toHaveLength(messages.length);
  });

  test('takes free text of any length for one value', async () => {
    const phrase = (i) =>
      Array.from({ length: 2 + (i % 4) }, (_, n) => word((i * 7919 + n * 104_729) % 5003)).join(' ');
    const messages = Array.from({ length: 900 }, (_, i) => `search for ${phrase(i)} gave ${i} results`);
    expect(distinct(await mine([...messages, 'search is down']))).toEqual([
      'search for <*> gave <*> results',
      'search is down',
    ]);
  });

  test('gives a kind of message the same short id in any log', async () => {
    const [[alone], [, among]] = [
      await mine(['read /a/b in 3ms']),
      await mine(['other', 'read /c/d in 4ms', 'read /e in 1s']),
    ];
    expect([alone.id, among.id]).toEqual([expect.stringMatching(/^p\w{6}$/), alone.id]);
  });

  test('does not depend on the order of messages, or on how they are divided', async () => {
    const message = fc.array(fc.constantFrom('user', 'ada', 'bob', 'x', 'y', 'left', '7', 'a=b', '/p/q', '<*>'), {
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(fc.array(message, { maxLength: 80, size: 'max' }), fc.array(fc.nat(80)), async (list, cuts) => {
        const messages = list.map((words) => words.join(' '));
        const divided = await mine(
          messages.toReversed(),
          cuts.filter((cut) => cut < messages.length),
        );
        expect(divided.toReversed()).toEqual(await mine(messages));
      }),
      { seed: 6 },
    );
  });

  test('keeps a rare message when there are more shapes than a table holds', async () => {
    const messages = Array.from({ length: MAX_SHAPES + 5000 }, (_, i) => `gate let ${word(i)} pass`).concat(
      'disk is full',
    );
    const whole = await mine(messages);
    expect(distinct(whole)).toEqual(['gate let <*> pass', 'disk is full']);
    expect(await mine(messages, [10_000, 20_000])).toEqual(whole);
  });
});

const data = process.env.INQUEST_TEST_DATA;

test.skipIf(!data)('groups raw Loghub lines as they are labelled (skipped without INQUEST_TEST_DATA)', async () => {
  const folder = join(data, 'logs/loghub');
  const accuracies = {};
  for (const name of readdirSync(folder).filter((file) => file.endsWith('.log'))) {
    const labels = readFileSync(join(folder, name.replace(/log$/, 'labels')), 'utf8')
      .trim()
      .split(/\s+/);
    const [{ assignments }] = (await inquest(['patterns', join(folder, name), '--assign', '--json'])).json;
    expect(assignments).toHaveLength(labels.length);
    const sizes = new Map();
    const keysOf = (line) => [
      `label ${labels[line]}`,
      `id ${assignments[line]}`,
      `${labels[line]} ${assignments[line]}`,
    ];
    for (const key of labels.flatMap((_, line) => keysOf(line))) sizes.set(key, (sizes.get(key) ?? 0) + 1);
    const right = labels.filter((_, line) => new Set(keysOf(line).map((key) => sizes.get(key))).size === 1);
    accuracies[name] = right.length / labels.length;
  }
  const scores = Object.values(accuracies);
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  console.info({ ...accuracies, mean });
  expect(mean).toBeGreaterThanOrEqual(0.9);
});
