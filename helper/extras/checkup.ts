import { engines } from '../../package.json';
import { claudeStatus, isOlder } from '../claude/locate.ts';
import { distFolder } from '../install/folders.ts';
import { alteredMessage, verifyInstall } from '../install/manifest.ts';
import { forbiddenByPolicy, readPolicy } from '../install/policy.ts';
import { portTaken } from '../launcher/launch-window.ts';
import { helperRuns } from '../launcher/running-helper.ts';
import { listen } from '../server/server.ts';
import { systemKeychain } from './keychain.ts';

export interface Finding {
  name: string;
  /** A `note` limits something optional. */
  status: 'ok' | 'note' | 'problem';
  detail: string;
}

type Check = Omit<Finding, 'name'>;

const ok = (detail: string): Check => ({ status: 'ok', detail });
const note = (detail: string): Check => ({ status: 'note', detail });
const problem = (detail: string): Check => ({ status: 'problem', detail });

function checkNode(): Check {
  const oldest = engines.node.replace('>=', '');
  const { node } = process.versions;
  return isOlder(node, oldest) ? problem(`${node} is too old. Install ${oldest} or later.`) : ok(node);
}

function checkInstall(): Check {
  const { signer, problems } = verifyInstall(distFolder);
  if (problems.length) return problem(alteredMessage(distFolder, problems));
  return ok(signer ? `signed by ${signer}` : 'a local build, unchanged');
}

async function checkPort(port: number): Promise<Check> {
  if (await helperRuns(port)) return ok(`the helper runs on ${port}`);
  const server = await listen(port).catch(() => undefined);
  server?.close();
  return server ? ok(`${port} is free`) : problem(portTaken(port));
}

function checkPolicy(): Check {
  const policy = readPolicy();
  if (policy.problem) return problem(forbiddenByPolicy('every assistant feature that it covers', policy).message);
  return policy.claudeCode ? ok('allows Claude Code') : note(forbiddenByPolicy('Claude Code', policy).message);
}

const checkKeychain = (): Promise<Check> =>
  systemKeychain.get('checkup').then(
    () => ok('available'),
    () => note('none: an API key or a password is held only until the helper exits. INQUEST_API_KEY also works.'),
  );

export async function checkUp(port: number, claudePath: string | undefined): Promise<Finding[]> {
  const { path, version, problem: failure } = await claudeStatus(claudePath);
  const signIn = failure ? problem(failure.message) : ok('signed in');
  return Object.entries({
    node: checkNode(),
    install: checkInstall(),
    claude: path ? ok(`${version} at ${path}`) : signIn,
    'sign-in': path ? signIn : note('not checked without Claude Code'),
    port: await checkPort(port),
    keychain: await checkKeychain(),
    policy: checkPolicy(),
  }).map(([name, check]) => ({ name, ...check }));
}
