// What a program would print, as far as it matters: literal text where that is known, and marks otherwise.
import { derivedFrom, FOREIGN, inheritedValue, PRIVATE, TOKEN, UNKNOWN } from './marks.ts';
import { readArguments, words } from './options.ts';
import type { Step } from './step.ts';
import { foundPaths } from './wrappers.ts';

export const DOWNLOADERS = words('curl wget fetch http https xh aria2c lynx nc ncat netcat socat telnet');
/** These take a secret in and print nothing of it. */
const CONSUMERS =
  /^(?:wc|sha\d*sum|md5sum|ssh-add|gpg|docker|podman|helm|gh|npm|oras|crane|skopeo|vercel|wrangler|kubectl|keytool|security|sudo)$/;
const FETCHES = /^(?:dig |nslookup |host |openssl s_client|aws s3 cp s3:|gsutil cat |gh (?:api|gist view) )/;
const DECODES =
  /^(?:base(?:64|32|nc) (?:.* )?(?:-\w*[dD]|--decode)|xxd (?:.* )?-\w*r|openssl .* -d\b|uudecode|rev $|tr .*n-za-m|gunzip|zcat)/i;
const ISSUES_TOKEN =
  /^(?:gh auth (?:token|status .*(?:-t|--show-token))|gcloud .*(?:print-(?:access|identity)-token|secrets versions access)|az .*(?:get-access-token|keyvault secret show)|aws .*(?:get-login-password|get-secret-value|get-session-token|export-credentials|--with-decryption|configure get \S*(?:secret|token))|kubectl .*(?:config view .*--raw|get secrets?\b.* (?:-o|--output)[ =]?(?:json|yaml|go-t))|vault (?:kv get|read|print token)|op (?:read|item get)|(?:go)?pass show|bw get|heroku auth:token|git credential\S* (?:fill|get))/;

function printf([format = '', ...values]: string[]): string {
  let used = 0;
  const text = format.replace(/%[-\d.]*[sbdq]/g, () => values[used++] ?? '');
  return [text, ...values.slice(used)].join('\n');
}

function withEscapes(text: string): string {
  return text
    .replaceAll('\\n', '\n')
    .replace(/\\x([\da-f]{2})|\\0?([0-7]{3})/gi, (_, hex?: string, octal?: string) =>
      String.fromCharCode(hex ? parseInt(hex, 16) : parseInt(octal ?? '', 8)),
    );
}

export function outputOf({ program, args, input }: Step, cwd: string): string {
  switch (program) {
    case 'echo':
      return withEscapes(args.filter((arg) => !/^-[neE]+$/.test(arg)).join(' '));
    case 'printf':
      return withEscapes(printf(args));
    case 'cat':
    case 'tee':
      return input;
    case 'pwd':
      return cwd;
    case 'mktemp':
      return `/tmp/tmp.${UNKNOWN}`;
    case 'which':
      return args.at(-1) ?? UNKNOWN;
    case 'find':
      return foundPaths(args).join('\n');
    case 'dirname':
      return `${args.at(-1)}/..`;
    case 'realpath':
    case 'readlink':
      return readArguments(args).operands.join('\n');
    case 'printenv':
    case 'env':
    case 'set':
    case 'history':
      return derivedFrom(PRIVATE, ...args.map(inheritedValue));
  }
  const line = `${program} ${args.join(' ').slice(0, 1000)}`;
  if (line.startsWith('git rev-parse --show-toplevel')) return cwd;
  if (line.startsWith('command -v ')) return args.at(-1) ?? UNKNOWN;
  if (ISSUES_TOKEN.test(line)) return derivedFrom(TOKEN);
  if (DOWNLOADERS.has(program) || FETCHES.test(line)) return derivedFrom(FOREIGN);
  if (CONSUMERS.test(program) || args.some((arg) => /^login$|-stdin$/.test(arg))) return UNKNOWN;
  const picksSecrets =
    /grep$|^rg$/.test(program) && input.includes(PRIVATE) && /secret|token|passw|key|cred/i.test(line);
  return derivedFrom(input, DECODES.test(line) ? FOREIGN : '', picksSecrets ? TOKEN : '');
}
