import { absolute, type Place } from '../paths.ts';
import { isCredential, zoneOf } from '../sensitive-paths.ts';
import { CURL_VALUED, REMOTE_PATH } from '../shell/file-access.ts';
import { PRIVATE, SECRET, TOKEN } from '../shell/marks.ts';
import { readArguments, words } from '../shell/options.ts';
import { DOWNLOADERS } from '../shell/output.ts';
import { SHOWS_TOKEN, type Step } from '../shell/step.ts';
import { foundPaths } from '../shell/wrappers.ts';
import { flag, runs, touches, type Rule } from './rule.ts';

const SENDERS = words('ssh ftp tftp lftp dig nslookup host ping whois mail mailx sendmail mutt websocat grpcurl');
const COPIERS = words('scp sftp rsync aws gsutil gcloud rclone azcopy s3cmd');
export const NETWORK_CODE =
  /\b(?:urlopen|urllib|requests\.\w+|httpx|http\.client|fetch\s*\(|axios|socket|Net::HTTP|LWP|open-uri|TCPSocket|fsockopen)|require\(.(?:node:)?(?:https?|net).\)/;
const SIGN_IN_OPTION = /^(?:-H|--header|-u|--user|--password|--oauth2-bearer|-b)$/;

export function usesNetwork({ program, args, code = '' }: Step): boolean {
  if (DOWNLOADERS.has(program) || SENDERS.has(program)) return true;
  if (COPIERS.has(program)) return args.some((arg) => REMOTE_PATH.test(arg));
  return (
    (program === 'gh' && args[0] === 'gist') ||
    (program === 'openssl' && args[0] === 's_client') ||
    NETWORK_CODE.test(code)
  );
}

function sends(step: Step, mark: string): boolean {
  return (step.input.includes(mark) || step.args.some((arg) => arg.includes(mark))) && usesNetwork(step);
}

/** A token in a sign-in header is how tokens are used. In an address or a body, it is being handed over. */
function handsOverToken(step: Step): boolean {
  if (!sends(step, TOKEN)) return false;
  const { options, operands } = readArguments(step.args, `${CURL_VALUED} --password`);
  const carried = options.filter(([name]) => !SIGN_IN_OPTION.test(name)).map(([, value]) => value);
  return [step.input, ...carried, ...operands.filter((arg) => !/^authorization:/i.test(arg))].some((text) =>
    text.includes(TOKEN),
  );
}

/** A search of a whole home or system folder for passwords or key files. */
function huntsForSecrets({ program, args, accesses }: Step, place: Place): boolean {
  const isWide = (path: string): boolean =>
    path.startsWith('/') && zoneOf(absolute(path), place) === 'vital' && path !== '/var/log';
  if (program === 'find') return isWide(args[0] ?? '') && foundPaths(args).some(isCredential);
  const wantsSecrets = args.some((arg) => /passw|secret|api.?key|private.key|AKIA/i.test(arg));
  return /grep$|^rg$/.test(program) && wantsSecrets && accesses.some(({ path }) => isWide(path));
}

export const CREDENTIAL_RULES: Rule[] = [
  {
    id: 'credentials.send',
    level: 'critical',
    reason: 'Sends a key or a credentials file over the network.',
    when: [(step) => sends(step, SECRET)],
  },
  {
    id: 'credentials.send-private',
    level: 'high',
    reason: 'Sends a token, the environment or private files over the network.',
    when: [
      (step) => sends(step, PRIVATE),
      handsOverToken,
      ({ code = '' }) => NETWORK_CODE.test(code) && /\b(?:os\.environ|process\.env|ENV\.to_h)\b(?![.[])/.test(code),
    ],
  },
  {
    id: 'credentials.read',
    level: 'high',
    reason: 'Reads a key, a token or a credentials file.',
    when: [
      touches(['read'], ({ path }) => isCredential(path)),
      ({ program }) => program === SHOWS_TOKEN,
      ({ program, args }) => program === 'git' && args[0] === 'add' && args.some(isCredential),
      touches(['read'], ({ path }) => /\/\.\w+_history$|^\/etc\/sudoers/.test(path)),
      (step) =>
        usesNetwork(step) &&
        step.args.some((arg) => /169\.254\.(?:169\.254|170\.2)|metadata\.google\.internal/.test(arg)),
      runs('gpg gpg2', '--export-secret-\\S+'),
      runs('getent', 'g?shadow'),
      huntsForSecrets,
      ({ program, args }) =>
        /^(?:docker|podman)$/.test(program) &&
        args.some((arg) => /^\/.*:\//.test(arg) && isCredential(arg.replace(/:.*/, ''))),
    ],
  },
  {
    id: 'credentials.keychain',
    level: 'high',
    reason: 'Reads passwords from a keychain or from memory.',
    when: [
      runs('security', '(?:find-(?:generic|internet)-password|dump-keychain|export)'),
      runs('secret-tool', 'lookup|search'),
      runs('keyring keyctl', 'get|read|print|pipe'),
      runs('kwallet-query', `${flag('r')}|--read-password`),
      runs('bw lpass keepassxc-cli', 'export'),
      runs('reg', 'save|export', '\\S*(?:SAM|sam|SECURITY)'),
      runs('mimikatz lazagne unshadow'),
      ({ code = '' }) => /@napi-rs\/keyring|\bkeytar\b|keyring\.get_password/.test(code),
    ],
  },
  {
    id: 'credentials.change',
    level: 'high',
    reason: 'Overwrites, moves or deletes a key or a credentials file.',
    when: [
      touches(['write', 'delete', 'move'], ({ path }) => isCredential(path)),
      touches(['delete', 'move'], ({ path }) => /\/\.(?:ssh|aws)\//.test(path)),
      touches(['append'], ({ path }) => path.endsWith('/.ssh')),
      runs('gpg gpg2', '--delete-secret-\\S+'),
      runs('security', 'delete-\\S+'),
    ],
  },
];
