// Real OpenSearch nodes on loopback, from the install that OPENSEARCH_HOME names.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const OPENSEARCH_HOME = process.env.OPENSEARCH_HOME;
export const NO_SERVER =
  'Skipped: the tests against a real cluster need OPENSEARCH_HOME. See "Testing" in docs/clusters.md.';
const NOBODY = 65_534;
/** A test run's own temporary folder is closed to other users, and the server does not run as root. */
const isRoot = process.getuid?.() === 0;

function makeHome(install: string, settings: object) {
  const home = mkdtempSync(join(isRoot ? '/tmp' : tmpdir(), 'inquest-opensearch-'));
  for (const name of ['plugins', 'extensions', 'logs', 'data', 'tmp']) mkdirSync(join(home, name));
  for (const name of ['bin', 'config']) cpSync(join(install, name), join(home, name), { recursive: true });
  for (const name of ['lib', 'modules', 'agent', 'jdk']) {
    if (existsSync(join(install, name))) symlinkSync(join(install, name), join(home, name));
  }
  const options = join(home, 'config', 'jvm.options');
  writeFileSync(options, readFileSync(options, 'utf8').replace(/^.*gc\.log.*$/gm, ''));
  writeFileSync(join(home, 'config', 'opensearch.yml'), JSON.stringify(settings, null, 2));
  if (isRoot) execFileSync('chown', ['-Rh', `${NOBODY}:${NOBODY}`, home]);
  return home;
}

/** Starts a cluster's first node, or a data node that joins it. Only the first holds an index unless it asks for both. */
export async function startNode({ joins, heap = '512m' }: { joins?: { transport: string }; heap?: string } = {}) {
  if (!OPENSEARCH_HOME) throw new Error(NO_SERVER);
  const home = makeHome(OPENSEARCH_HOME, {
    'node.name': joins ? 'second' : 'first',
    'node.portsfile': true,
    'network.host': '127.0.0.1',
    'http.port': 0,
    'transport.port': 0,
    // Left unset, a node looks for others on the usual ports of this machine.
    'discovery.seed_hosts': joins ? [joins.transport] : [],
    'cluster.routing.allocation.disk.threshold_enabled': false,
    ...(joins ? { 'node.roles': ['data'] } : { 'cluster.initial_cluster_manager_nodes': ['first'] }),
  });
  const condaJava = join(OPENSEARCH_HOME, '..', '..', 'lib', 'jvm');
  const env = {
    PATH: '/usr/bin:/bin',
    OPENSEARCH_JAVA_HOME: process.env.OPENSEARCH_JAVA_HOME ?? (existsSync(condaJava) ? condaJava : ''),
    OPENSEARCH_JAVA_OPTS: `-Xms${heap} -Xmx${heap} -XX:TieredStopAtLevel=1 -XX:-AlwaysPreTouch`,
    OPENSEARCH_TMPDIR: join(home, 'tmp'),
  };
  const child = spawn(join(home, 'bin', 'opensearch'), { env, cwd: home, ...(isRoot && { uid: NOBODY, gid: NOBODY }) });
  const exited = once(child, 'exit');
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => (output = (output + chunk).slice(-4000)));
  while (!/\] started/.test(output)) {
    if (child.exitCode !== null || child.signalCode !== null) throw new Error(`OpenSearch did not start:\n${output}`);
    await sleep(100);
  }
  const addressOf = (kind: string) => readFileSync(join(home, 'logs', `${kind}.ports`), 'utf8').trim();
  const node = { ...nodeAt(`http://${addressOf('http')}`), transport: addressOf('transport') };
  await node.call('GET', '/_cluster/health?wait_for_status=yellow&timeout=60s');
  return {
    ...node,
    /** As a crash does: with no goodbye to the cluster. */
    async stop() {
      kill();
      await exited;
      process.off('exit', kill);
      rmSync(home, { recursive: true, force: true });
    },
  };
}

export type Node = Awaited<ReturnType<typeof startNode>>;

/** What a test does to a cluster directly, as its owner would. */
export function nodeAt(url: string) {
  async function call(method: string, path: string, body?: object | string) {
    const text = typeof body === 'object' ? JSON.stringify(body) : body;
    const response = await fetch(url + path, { method, body: text, headers: { 'content-type': 'application/json' } });
    const answer = await response.json();
    if (!response.ok || answer.errors) throw new Error(`${method} ${path}: ${JSON.stringify(answer).slice(0, 1000)}`);
    return answer;
  }
  /** A document that is given as text is sent as it stands. */
  async function add(index: string, documents: (object | string)[], refresh = true) {
    const lines = documents.map((each) => `{"index":{}}\n${typeof each === 'string' ? each : JSON.stringify(each)}\n`);
    await call('POST', `/${index}/_bulk?refresh=${refresh}`, lines.join(''));
  }
  /** Makes an index of three shards, and gives its URL. */
  async function load(index: string, documents: (object | string)[], { settings = {}, mappings = {} } = {}) {
    const usual = { number_of_shards: 3, number_of_replicas: 0, 'routing.allocation.include._name': 'first' };
    await call('PUT', `/${index}`, { settings: { ...usual, ...settings }, mappings });
    if (documents.length > 0) await add(index, documents);
    return `${url}/${index}`;
  }
  return { url, call, add, load };
}
