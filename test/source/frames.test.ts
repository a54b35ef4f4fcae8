import { expect, test } from 'vitest';
import { findFrames } from '../../app/workspace/source/frames.ts';
import { bestMatches } from '../../app/workspace/source/match.ts';
import { declarationLine } from '../../app/workspace/source/symbols.ts';

test.each([
  ['\tat org.x.Lift$Cab.lambda$halt$0(Lift.java:12)', 'org/x/Lift.java:12'],
  ['\tat app//org.x.Lift.<init>(Lift.java:3) ~[lift.jar:1.0]', 'org/x/Lift.java:3'],
  ['\tat java.base/java.lang.Thread.run(Thread.java:833)', 'java/lang/Thread.java:833'],
  ['    at async placeOrder (/srv/shop/orders.js:14:22)', '/srv/shop/orders.js:14'],
  ['    at file:///srv/shop/main.mjs:2:1', 'file:///srv/shop/main.mjs:2'],
  ['    at run (C:\\My Apps\\shop\\new.ts:7:3)', 'C:\\My Apps\\shop\\new.ts:7'],
  ['run@https://shop.example:8443/js/app.js?v=3:9:1', 'https://shop.example:8443/js/app.js:9'],
  ['  File "/srv/my shop/db.py", line 41, in connect', '/srv/my shop/db.py:41'],
  ['\t/go/src/shop/pool.go:88 +0x1d', '/go/src/shop/pool.go:88'],
  ['level=error caller=store/pool.go:17 msg=full', 'store/pool.go:17'],
  [JSON.stringify({ stack: 'main.run()\n\t/app/main.go:5\nmain.main()' }), '/app/main.go:5'],
  [JSON.stringify({ stack: 'Error\n\tat org.x.A.b(A.java:1)' }), 'org/x/A.java:1'],
  [JSON.stringify({ exc: '  File "a/b.py", line 2, in c' }), 'a/b.py:2'],
  ['connect to db.example.com:5432 at 10:02:11', ''],
])('finds the frame in %s', (text, expected) => {
  expect(
    findFrames(text)
      .map(({ path, line }) => `${path}:${line}`)
      .join(),
  ).toBe(expected);
});

const FILES = ['a/pool.js', 'b/pool.js', 'index.js', 'a/index.js', 'org/x/Thread.java', 'my app/é.js', 'server.go'].map(
  (name) => ({ name, root: '/home/src', path: `/home/src/${name}` }),
);

test.each([
  [{ path: '/srv/a/pool.js' }, ['a/pool.js']],
  [{ path: 'C:\\srv\\b\\pool.js' }, ['b/pool.js']],
  [{ path: '/srv/pool.js' }, ['a/pool.js', 'b/pool.js']],
  [{ path: './index.js' }, ['index.js']],
  [{ path: 'file:///srv/my%20app/%C3%A9.js' }, ['my app/é.js']],
  [{ path: '/srv/node_modules/pg/a/pool.js' }, []],
  [{ path: '/usr/local/go/src/net/http/server.go' }, []],
  [{ path: 'java/lang/Thread.java', whole: true }, []],
])('matches %o', (place, names) => {
  expect(bestMatches(place, FILES).map(({ name }) => name)).toEqual(names);
});

test.each([
  '  public static List<Cab> halt(int floor) {',
  '    async def halt(self):',
  'func (l *Lift) halt() error {',
  '  halt(floor) {',
  'export const halt = async () => {',
])('tells the declaration %s from calls', (declaration) => {
  const calls = [
    'halt(1);',
    'return halt(2);',
    'int x = halt(3);',
    '// void halt(4)',
    'if (halt(5)) {',
    'x -> halt(6)',
  ];
  expect(declarationLine([...calls, declaration], 'halt')).toBe(calls.length + 1);
});
