import { createHash, generateKeyPairSync } from 'node:crypto';

/** Repeatable random-looking text, so that no file holds anything that a scanner would take for a real token. */
export function randomText(
  seed: string | number,
  length: number,
  encoding: 'base64' | 'base64url' | 'hex' = 'base64url',
) {
  return createHash('shake256', { outputLength: length }).update(String(seed)).digest(encoding).slice(0, length);
}

const letters = (seed: string, length: number) =>
  randomText(seed, length * 2)
    .replace(/[_-]/g, '')
    .slice(0, length);
const segment = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

export const GITHUB_TOKEN = `ghp_${letters('github', 36)}`;
export const PRIVATE_KEY = generateKeyPairSync('rsa', { modulusLength: 1024 })
  .privateKey.export({ type: 'pkcs8', format: 'pem' })
  .toString()
  .trim();

/** A message with `%` where the secret goes. */
export const PLANTED: [message: string, secret: string][] = [
  ['loaded %', PRIVATE_KEY],
  ['cloning with %', GITHUB_TOKEN],
  ['calling with % now', `sk-ant-api03-${randomText('anthropic', 90)}`],
  ['assumed (%)', `AKIA${letters('aws', 16).toUpperCase()}`],
  ['slack %', `xoxb-1234567890-${letters('slack', 24)}`],
  ['charge failed for %', `sk_live_${letters('stripe', 24)}`],
  ['maps %', `AIza${randomText('google', 35)}`],
  ['session % expired', `${segment({ alg: 'HS256' })}.${segment({ sub: '42' })}.${randomText('jwt', 43)}`],
  ['Authorization: Bearer %', randomText('bearer', 32, 'hex')],
  ['authorization=Basic % sent', btoa('ada:lovelace')],
  ['retrying with bearer %', 'a1b2c3d4e5f6'],
  ['Cookie: theme=dark; sid=%', 'f00dfeed'],
  ['Set-Cookie: sid=%; Path=/; HttpOnly', 'f00dfeed'],
  ['connecting to postgres://shop:%@db:5432/shop', 'p@ss:w0rd'],
  ['redis://:%@cache', 'hunter2'],
  ['login password=% user=ada', 'tr0ub&4dor!'],
  ['login password="%" user=ada', 'correct horse, battery'],
  ["settings {'db_password': '%', 'pool': 4}", 'pässwörd'],
  ['body {"clientSecret":"%","page":2}', 'plain words'],
  ['GET /v1/items?api_key=%&page=2', randomText('query', 32, 'hex')],
  ['X-Api-Key: %', '0f8fad5b-d9cb-469f-a165-70867728950e'],
  ['AWS_SECRET_ACCESS_KEY=%', randomText('aws secret', 40, 'base64')],
  ['вход password=% ok', 'пароль'],
  ['map[Cookie:[a=b] X-Api-Key:[%] Accept:[*/*]]', 'abcdef'],
  ['dsn shop:%@tcp(db:3306)/shop', 'hunter2'],
  ['jdbc:oracle:thin:scott/%@db:1521', 'tiger'],
  ['fetching https://%@git.example/shop', randomText('userinfo', 32, 'hex')],
  ['Invalid API key provided: %', randomText('provided', 32, 'hex')],
  ['1,"{""password"":""%"",""n"":1}",x', 'two words'],
  ['\x1b[36mpassword\x1b[0m=\x1b[1m%\x1b[0m', 'hunter2'],
  ['Server=db;Pwd=%;Database=shop', 'S3cret'],
  ['<password>%</password>', 'open sesame'],
  ['started with --token % --verbose', 'abc123'],
  ["CREATE USER ada IDENTIFIED BY '%'", 'letmein'],
  ['ran mysql -uroot -p% shop', 'letmein'],
  ['ran curl -u ada:% https://example.com', 'letmein'],
  ['+ docker login -u ada -p % registry.example', 'Zq81hunter2'],
  ['ran redis-cli -h cache -a % ping', 'Zq82hunter2'],
  ['1772359200.1 [0 127.0.0.1:5] "AUTH" "%"', 'Zq83hunter2'],
  ['1772359200.1 [0 127.0.0.1:5] "auth" "ada" "%"', 'Zq84 hunter2!'],
  ['Kennwort: %', 'Zq85hunter2'],
  ['db_passwort=% ok', 'Zq86hunter2'],
  ['contraseña=% ok', 'Zq87hunter2'],
  ['{"senha":"%"}', 'Zq88hunter2'],
  ['mot de passe : %', 'Zq89hunter2'],
  ['wachtwoord=%', 'Zq90hunter2'],
  ['signed with % today', letters('random', 40)],
  ['api_key            = %', 'Zq9xhunter77'],
  [`Password:${' '.repeat(40)}%`, 'Wd4khunter31'],
  [`client_secret${' '.repeat(120)}:\t\t%`, 'Lm2vhunter58'],
  ['mailer key         = %', randomText('mailer', 32, 'hex')],
  ['the password is %', 'Tq7hunter2'],
  ['login with password % failed', 'hunter2x'],
  ['The admin password is %. Keep it safe', 'swordfish'],
  ['connecting as ada with password % to', 'P@ssw0rd!'],
  ['retrying using password % for ada', 'opensesame'],
  ['password for user ada was reset to %, sorry', 'marmalade'],
  ['changed her password to %', 'bluebottle'],
  ['wrong passphrase "%" given', 'battery staple'],
  ["tried password '%'", 'aardvark'],
  ['the secret password is %', 'correct-horse-staple'],
  ['the default password is %', 'changeme'],
  ['the password was % then', 'v3ry5ecret'],
  ['your passcode is %', '48213977'],
  ['the api key is %', 'k8w3-pp1x-z'],
  ['the key for tenant acme is %', randomText('tenant', 32, 'hex')],
  ['rotated the signing key to %.', randomText('rotated', 64, 'hex')],
  ['signed the webhook with % at noon', randomText('webhook', 40, 'hex')],
  ['authenticating to billing.internal using %', randomText('billing', 32, 'hex')],
  ['logged in with "%"', randomText('logged', 48, 'hex')],
  ['login with % refused', randomText('login', 32, 'hex')],
  ['could not decrypt with %', randomText('decrypt', 64, 'hex')],
  ["key '%' was refused", randomText('refused', 32, 'hex')],
];
