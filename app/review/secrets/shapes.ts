// Secrets that their own shape, or the syntax around them, gives away.
import { COLOUR } from './escapes.ts';
import { matchesOf, shift, spansOf, type SecretKind, type Span } from './span.ts';

/** Each vendor's fixed prefixes, and the pattern of what follows them. */
const VENDOR_TOKENS: Record<string, [prefixes: string[], rest: string]> = {
  'Anthropic, OpenAI': [['sk-'], String.raw`(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}`],
  AWS: [['AKIA', 'ASIA', 'ABIA', 'ACCA'], String.raw`[A-Z0-9]{16}\b`],
  Databricks: [['dapi'], '[0-9a-f]{32}'],
  DigitalOcean: [['dop_v1_', 'doo_v1_', 'dor_v1_'], '[0-9a-f]{64}'],
  Docker: [['dckr_pat_'], String.raw`[\w-]{20,}`],
  GitHub: [['ghp_', 'gho_', 'ghu_', 'ghs_', 'ghr_', 'github_pat_'], String.raw`\w{20,}`],
  GitLab: [['glpat-', 'glrt-', 'gldt-', 'glptt-'], String.raw`[\w-]{20,}`],
  Google: [['AIza', 'ya29.', 'GOCSPX-'], String.raw`[\w-]{24,}`],
  Grafana: [['glsa_', 'glc_'], String.raw`[\w+/=]{30,}`],
  'Hugging Face, Groq, npm': [['hf_', 'gsk_', 'npm_'], '[A-Za-z0-9]{30,}'],
  Linear: [['lin_api_'], String.raw`\w{30,}`],
  'New Relic': [['NRAK-'], '[A-Z0-9]{27}'],
  PyPI: [['pypi-'], String.raw`AgE[\w-]{30,}`],
  SendGrid: [['SG.'], String.raw`[\w-]{16,32}\.[\w-]{30,}`],
  Shopify: [['shpat_', 'shpss_', 'shpca_', 'shppa_'], '[0-9a-fA-F]{32}'],
  Slack: [['xoxa-', 'xoxb-', 'xoxe-', 'xoxp-', 'xoxr-', 'xoxs-', 'xapp-'], String.raw`[\w-]{10,}`],
  Stripe: [['sk_live_', 'sk_test_', 'rk_live_', 'rk_test_', 'whsec_'], '[A-Za-z0-9]{10,}'],
  Vault: [['hvs.', 'hvb.'], String.raw`[\w-]{24,}`],
  age: [['AGE-SECRET-KEY-1'], '[A-Z0-9]{50,}'],
};

export const VENDOR_PREFIXES = Object.values(VENDOR_TOKENS).flatMap(([prefixes]) => prefixes);
export const VENDOR_SOURCE = Object.values(VENDOR_TOKENS)
  .map(([prefixes, rest]) => `(?:${prefixes.join('|').replaceAll('.', '\\.')})${rest}`)
  .join('|');
const JWT_SOURCE = String.raw`eyJ[\w-]{8}[\w-]*\.[\w-]*\.[\w-]*(?:\.[\w-]+\.[\w-]+)?`;
const KEY_LABEL = '[A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----';
const KEY_GAP = String.raw`(?:\s|\\{1,8}[nr]){1,80}`;
const KEY_HEADER = String.raw`(?:Proc-Type|DEK-Info|Version|Comment): [\w ,.:/()-]{1,80}`;
const KEY_END = `(?:(?:${KEY_GAP})?[A-Za-z0-9+/=]{1,15}){0,2}(?:${KEY_GAP})?-----END ${KEY_LABEL}`;
const KEY_SOURCE = `-----BEGIN ${KEY_LABEL}(?:(?:${KEY_GAP}|(?<=-))(?:${KEY_HEADER}|[A-Za-z0-9+/=]{16,})){0,2000}(?:${KEY_END})?`;

const SHAPES = [
  new RegExp(KEY_SOURCE, 'g'),
  new RegExp(String.raw`(?:(?<![A-Za-z0-9])|(?<=%[0-9A-F]{2}|\\[nrt]|${COLOUR}))(?:${VENDOR_SOURCE})`, 'g'),
  new RegExp(String.raw`(?:(?<![\w-])|(?<=%[0-9A-F]{2}|${COLOUR}))${JWT_SOURCE}`, 'g'),
  /:\/\/[^\s:/@"'[]{0,128}:([^\s/"]{1,256})(?=@[\w[])/g,
  /:\/\/((?=[A-Za-z]{0,40}\d)\w{16,256})(?=@\w)/g,
  /\w:([^\s/":]{1,256})(?=@(?:tcp|unix)\()/g,
  /\boracle:\w{3,4}:\w{1,64}\/([^\s/"]{1,256})(?=@)/g,
  /\b(?:[Bb]earer|BEARER)(?: |%20)((?=[a-zA-Z]{0,40}[\d_~+/-]|[a-zA-Z]{20})[\w.~+/-]{7,}[\w~+/-]=*)/g,
  /\bBasic ((?=[A-Za-z]{0,40}[\d+/=]|[A-Z]?[a-z]{1,3}[A-Z])[A-Za-z0-9+/]{11,}={0,2})(?![\w-])/g,
  /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,})/g,
  /\bcurl\b[^\n]{0,300}? (?:-u ?|--user[ =])'?[^\s:"']{0,64}:([^\s"']+)/g,
  /\b(?:mysql\w{0,5}|mariadb|sshpass)\b[^\n]{0,200}? -p(?:(?<=sshpass -p) )?'?([^\s"']+)/g,
  / -p(?<=\blogin\b[^\n|;&]{0,200})[ =]["']?(?!-)([^\s"']+)/g,
  /\bredis-cli\b[^\n]{0,200}? -a ["']?([^\s"']+)/g,
  /(?:"AUTH"|\] "auth")(?: "[^"\n]{0,256}"(?= "))? "([^"\n]+)/g,
];

/** Lower-case text, one of which is in every match of these shapes. */
export const SHAPE_HINTS = [
  ...VENDOR_PREFIXES.map((prefix) => prefix.toLowerCase()),
  ...'private key,eyj,@,bearer,basic ,hooks,curl ,mysql,mariadb,sshpass, -p,redis-cli'.split(','),
];

export function shapedSecrets(text: string): Span[] {
  return SHAPES.flatMap((shape) => spansOf(shape, text));
}

const KEY_BLOCK = new RegExp(`-----BEGIN ${KEY_LABEL}(?:(?!-----BEGIN )[^]){0,32768}?-----END ${KEY_LABEL}`, 'g');
const KEY_LINE =
  /(?:(?<![\w+/\\])|(?<=\\n))(?:[A-Za-z0-9+/]{40,}={0,2}|(?=[a-z\d+/]*[A-Z=])(?:[A-Za-z0-9+/=]{4}){1,10}(?=\r?$|\\[rn]))/gm;

/** The lines of a private key that was logged a line at a time, with other text around each. */
export function privateKeyLines(text: string): Span[] {
  if (!text.includes('-----END ')) return [];
  return matchesOf(KEY_BLOCK, text).flatMap((block) =>
    spansOf(KEY_LINE, block[0]).map((line) => shift(line, block.index)),
  );
}

const WHOLE_TOKEN = new RegExp(`^(?:${VENDOR_SOURCE})$`);
const WHOLE_JWT = new RegExp(`^${JWT_SOURCE}$`);

export function kindOf(secret: string): SecretKind {
  if (secret.startsWith('-----BEGIN ')) return 'PRIVATE_KEY';
  if (WHOLE_JWT.test(secret)) return 'JWT';
  return WHOLE_TOKEN.test(secret) ? 'TOKEN' : 'SECRET';
}
