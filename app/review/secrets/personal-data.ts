import { spansOf, type Span } from './span.ts';

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|[01]?\d?\d)`;
const GROUP = '[0-9a-fA-F]{1,4}';

const EMAIL =
  /(?<![\w.+-])[\w.+-]{1,64}(?:@|%40)(?:[A-Za-z\d-]{1,63}\.){1,8}(?!(?:service|socket|slice|timer|png|jpg)\b)[A-Za-z]{2,24}\b/g;
/** Not loopback, and not a product's version such as `Chrome/120.0.0.0`. */
const IPV4 = new RegExp(
  String.raw`(?<![A-Za-z\d]|\d\.)(?=\d)(?<!\b[A-Z][A-Za-z]{1,20}/)(?!127\.|0\.0\.0\.0)(?:${OCTET}\.){3}${OCTET}(?!\d|\.\d)`,
  'g',
);
const IPV6 = new RegExp(
  String.raw`(?<![\w:])(?:(?:${GROUP}:){7}${GROUP}|(?=[a-fA-F:]{0,8}\d)(?:${GROUP}:){1,6}(?::${GROUP}){1,6})(?![\w:])`,
  'g',
);
const HOME_FOLDER = /(?:(?<![\w.])\/(?:home|Users)\/|\b[A-Za-z]:\\{1,4}Users\\{1,4})([\w.-]+)/g;

/** A pattern that every piece of personal data matches. */
export const PERSONAL_HINT = String.raw`@|%40|\d\.\d{1,3}\.\d{1,3}\.\d|::|:(?:[0-9a-f]{1,4}:){6}|/home/|users[/\\]`;

export function personalData(text: string): Span[] {
  return [
    ...spansOf(EMAIL, text, 'EMAIL'),
    ...spansOf(IPV4, text, 'IP'),
    ...spansOf(IPV6, text, 'IP'),
    ...spansOf(HOME_FOLDER, text, 'USER'),
  ];
}
