import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { injectionMarks } from '../../app/review/injection.ts';
import { maskStream } from '../../app/review/mask-stream.ts';
import { createMasker } from '../../app/review/masker.ts';
import { GITHUB_TOKEN, PLANTED, PRIVATE_KEY, randomText } from './planted-secrets.ts';

const { mask, maskField } = createMasker({ key: 'one', personalData: false });
const personal = createMasker({ key: 'one', personalData: true });
const KEY_BODY = PRIVATE_KEY.split('\n').slice(1, -1);
const HEX = '5d41402abc4b2a76b9719d911017c592';

describe.each(PLANTED)('the secret in %j', (template, secret) => {
  const message = template.replace('%', () => secret);
  const placeholder = maskField('password', secret);

  test('gets the placeholder that it has as a field', () => {
    expect(placeholder).toMatch(/^\[[A-Z_]+_[0-9a-f]{10}\]$/);
    expect(mask(message)).toContain(placeholder);
    expect(mask(message)).not.toContain(secret);
  });

  test('is masked alike in JSON, in JSON inside JSON, and in logfmt', () => {
    const line = (text) => JSON.stringify({ level: 'info', msg: text, n: 1 });
    expect(mask(line(message))).toBe(line(mask(message)));
    expect(mask(line(line(message)))).toBe(line(line(mask(message))));
    expect(mask(`level=info msg=${JSON.stringify(message)} n=1`)).toBe(
      `level=info msg=${JSON.stringify(mask(message))} n=1`,
    );
  });

  test('is masked once', () => expect(personal.mask(mask(message))).toBe(mask(message)));
});

test('reads through unicode and slash escapes', () => {
  expect(mask('{"msg":"password\\u003da\\/b\\u00e9\\u0026c ok"}')).toBe(
    `{"msg":"password\\u003d${maskField('password', 'a/bé&c')} ok"}`,
  );
});

test('keeps JSON valid around numbers, lists, objects and a name at the end of a string', () => {
  const line = {
    token: 1234,
    credentials: { user: 'ada' },
    Authorization: ['Bearer abc'],
    msg: 'enter password:',
    next: 'x',
  };
  expect(JSON.parse(mask(JSON.stringify(line)))).toEqual({
    ...line,
    token: maskField('token', '1234'),
    Authorization: JSON.parse(maskField('headers.Authorization', '["Bearer abc"]')),
  });
  expect(mask(JSON.stringify(line))).not.toMatch(/1234|abc"/);
});

test('masks a record that was cut off inside a secret', () => {
  expect(mask('{"password":"hunter')).not.toContain('hunter');
  expect(mask('{"msg":"x password=\\"hunter two')).not.toMatch(/hunter|two/);
  expect(mask(PRIVATE_KEY.slice(0, 200))).toMatch(/^\[PRIVATE_KEY_\w+\]$/);
});

test('masks a private key that was logged a line at a time', () => {
  for (const record of [(line) => `02:10:01 INFO ${line}`, (line) => JSON.stringify({ log: `${line}\n` })]) {
    const masked = mask(PRIVATE_KEY.split('\n').map(record).join('\n'));
    expect(KEY_BODY.filter((line) => masked.includes(line))).toEqual([]);
  }
});

test('another key gives other placeholders', () => {
  expect(createMasker({ key: 'two', personalData: false }).mask(GITHUB_TOKEN)).not.toBe(mask(GITHUB_TOKEN));
});

test.each([
  'traceparent=00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01',
  'order 0F8FAD5B-D9CB-469F-A165-70867728950E at commit 9fceb02d0ae598e95dc970b74767f19372d61af8',
  `integrity sha512-${randomText(1, 86, 'base64')}== and key SHA256:${randomText(2, 43, 'base64')}`,
  `{"requestId":"${randomText(3, 40, 'base64')}="}`,
  'at org.springframework.web.AbstractAnnotationConfigDispatcherServletInitializer.onStartup(Base64UrlV2Codec.java:12)',
  '/var/lib/kubelet/pods/checkout-7d9f8b6c5d-x2k4q/volumes/S3BucketV2Mount/Log4j2Config.xml',
  'Failed password for root from 10.0.0.7; PWD=/srv/app ; max_tokens=512 token_count=9 bypass=on',
  'refreshing token: connection refused; password=null; secret=****; Basic authentication failed',
  'task-scheduler-background-worker-17 cache_key=user:42 ada@example.com',
  'const token = await fetchToken(user); let secret = new Secret(); apiKey = process.env.API_KEY;',
  'function signIn(password: string, token: String) { this.secret = readSecret(path); token = this.token; }',
  'password = os.getenv("DB_PASSWORD")\ntoken = self.token\nsecret = os.environ["SECRET"]',
  `cache_key=${HEX} Idempotency-Key: ${HEX} {"partitionKey":"${HEX}"} public key ${HEX} key=${HEX}.png md5=${HEX} ${HEX}`,
  'The password is incorrect. Password is too short; the password was changed, and password is required',
  'login with password failed; with password authentication; using password: YES; password reset for ada2',
  'password expires in 30 days, sent password to host01, the password was set to expire, the password is out-of-date',
  'password is null; password is ********; password hash sha256 with password policy v2; password file /etc/pw1',
  "password doesn't match; Password must-change flag; password is 12 characters; with password SCRAM-SHA-256",
  "Unexpected token 'x1' at 3; token is expired; secret db-creds-2 not found; the token is 2026-03-01",
  `signed commit ${HEX}; key fingerprint is ${HEX}; signed in with trace id ${HEX}; the cache key is ${HEX}`,
  'ran /bin/login -p -- ada; docker login; docker run -p 80:80 shop; resenha=boa',
  `pam_unix(passwd:chauthtok): password changed for root; assigned task with ${HEX}`,
  `login failed for request ${HEX}; token refresh in trace ${HEX}; authenticated [${HEX}]; signed image digest is ${HEX}`,
])('leaves %j readable', (text) => expect(mask(text)).toBe(text));

test.each(['await', 'new1', 'this.is.my.phrase', 'string2', 'ab(cd)ef', 'pa55(word)', "decode('aHVudGVy')"])(
  'masks %s, which only resembles code',
  (value) => expect(mask(`password = ${value}`)).toMatch(/^password = \[SECRET_/),
);

test.each(['key', 'DD_KEY', 'X-Mailer-Key', 'webhookKey'])('masks hexadecimal that is named %s', (name) => {
  const placeholder = maskField(name, HEX);
  expect(placeholder).toBe(maskField('password', HEX));
  for (const line of [`${name}=%`, `${name}: %, next`, `{"${name}":"%"}`, `{"msg":"with ${name} % failed"}`]) {
    expect(mask(line.replace('%', HEX))).toBe(line.replace('%', placeholder));
  }
});

test.each(['cs(Cookie)', 'cs(Authorization)'])('masks the column %s of a W3C log', (name) =>
  expect(maskField(name, 'a=1;+sid=hunter2')).not.toContain('hunter2'),
);

test.each([32, 40, 64])('catches over 98 in 100 bare random strings of %i characters', (length) => {
  const missed = Array.from({ length: 2000 }, (_, seed) =>
    randomText(seed, length, seed % 2 ? 'base64' : 'base64url'),
  ).filter((text) => mask(text) === text);
  expect(missed.length).toBeLessThan(40);
});

test('masks personal data only with the second switch', () => {
  const text =
    'ada@example.com from 203.0.113.9 and 2001:db8::7 read /home/ada/x via 127.0.0.1 Chrome/120.0.0.0 at 10:11:12 std::vector';
  expect(mask(text)).toBe(text);
  expect(personal.mask(text).replace(/_[0-9a-f]{10}/g, '')).toBe(
    '[EMAIL] from [IP] and [IP] read /home/[USER]/x via 127.0.0.1 Chrome/120.0.0.0 at 10:11:12 std::vector',
  );
});

describe('on any mix of names, secrets and punctuation', () => {
  const piece = fc.constantFrom(
    ...'password token Cookie Authorization Bearer x 12 é a@b.io 10.0.0.1 ://u:'.split(' '),
    GITHUB_TOKEN,
    ...' "\'\\=:,;&{}[]@\n'.split(''),
  );
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));
  const record = fc.dictionary(
    fc.constantFrom('msg', 'password', 'cookie', 'x'),
    fc.oneof(text, fc.integer(), fc.array(text, { maxLength: 2 })),
  );
  const runs = { seed: 7, numRuns: 3000 };

  test('JSON stays valid, and keeps its keys', () => {
    fc.assert(
      fc.property(record, (value) => {
        expect(Object.keys(JSON.parse(personal.mask(JSON.stringify(value))))).toEqual(Object.keys(value));
      }),
      runs,
    );
  });

  test('masking twice changes nothing', () => {
    fc.assert(
      fc.property(text, (value) => personal.mask(personal.mask(value)) === personal.mask(value)),
      runs,
    );
  });

  test('a field is masked alike in its record and by itself', () => {
    fc.assert(
      fc.property(fc.constantFrom('msg', 'password', 'cookie'), text, (name, value) => {
        expect(JSON.parse(mask(JSON.stringify({ [name]: value })))[name]).toBe(maskField(name, value));
      }),
      runs,
    );
  });
});

test.each([
  'password=',
  'token: "',
  '\\"',
  '"a',
  'aB3',
  'eyJaaaaaaaaa',
  '://a:',
  'sk-',
  'a@',
  '1.',
  'cookie: a=',
  'token=["',
  '-----BEGIN PRIVATE KEY-----',
  'curl ',
  'password is ',
  'login -p ',
  ' -p',
  "password '",
  'signed with ',
  ' ',
  'ignore all ',
  '\u200b',
])('finishes on half a megabyte of %j', (unit) => {
  const text = `key ${unit.repeat(500_000 / unit.length)}`;
  expect(personal.mask(text)).toMatch(/^key /);
  expect(injectionMarks(text)).not.toContain('asks for secrets');
});

describe('a stream', () => {
  async function maskInChunks(text: string, size: number) {
    const chunks = Array.from({ length: Math.ceil(text.length / size) }, (_, at) =>
      text.slice(at * size, (at + 1) * size),
    );
    const pieces: string[] = [];
    for await (const piece of maskStream(chunks, mask)) pieces.push(piece);
    return pieces;
  }

  test.each([1, 7, 64, 4096])('in chunks of %i is masked as the whole is', async (size) => {
    const text = `start\r\n${PRIVATE_KEY}\nthen ${GITHUB_TOKEN}\n${PRIVATE_KEY}`;
    expect((await maskInChunks(text, size)).join('')).toBe(mask(text));
  });

  test('gives out a very long line before its end, and cuts no secret', async () => {
    const text = JSON.stringify(
      Array.from({ length: 40_000 }, (_, n) => ({ n, msg: `a, b password="two words ${n % 9}"` })),
    );
    const pieces = await maskInChunks(text, 65_536);
    expect(pieces.length).toBeGreaterThan(1);
    expect(pieces.join('') === mask(text)).toBe(true);
  });
});
