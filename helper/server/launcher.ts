import { rmSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import type { Launch } from '../../protocol/pairing.ts';
import { createCore } from '../core.ts';
import { errorCode } from '../files/disk.ts';
import { spoolFolder } from '../install/folders.ts';
import { openInBrowser } from './browser.ts';
import { Gate } from './gate.ts';
import { acceptHandovers, handOver, helperRuns } from './handover.ts';
import type { LaunchRequest } from './handover.ts';
import { listen, originOf, serve } from './server.ts';
import { spoolStdin } from './stdin-spool.ts';

const NEW_CODE_INTERVAL_MS = 3000;
const STARTING_HELPER_MS = 500;

export interface LauncherOptions {
  port: number;
  /** The port at the browser's end of an SSH tunnel, when it differs. */
  tunnelPort?: number;
  open: boolean;
  /** Started at login: no launch URL is printed, since the output goes to a system log. */
  background?: boolean;
  claudePath?: string;
}

type UrlFor = (request: LaunchRequest) => string | Promise<string>;

async function runHelper(server: Server, port: number, options: LauncherOptions): Promise<UrlFor> {
  const signer = null;
  const core = createCore(options);
  const origins = [originOf(port)];
  let lastOffer = { at: 0, opened: false };
  const gate: Gate = new Gate({
    core,
    signer,
    async offerCode(origin) {
      if (Date.now() - lastOffer.at < NEW_CODE_INTERVAL_MS) return lastOffer.opened;
      lastOffer = { at: Date.now(), opened: false };
      const url = `${origin}/#code=${gate.newCode()}`;
      if (!options.background) console.log(url);
      lastOffer.opened = options.open && origin === origins[0] && (await openInBrowser(url));
      return lastOffer.opened;
    },
  });

  function urlFor({ launch, tunnelPort = port }: LaunchRequest): string {
    for (const log of launch.logs) if (log.kind !== 'cluster') core.grants.add(log.path, 'read');
    if (!origins.includes(originOf(tunnelPort))) origins.push(originOf(tunnelPort));
    return `${originOf(tunnelPort)}/#code=${gate.newCode(launch)}`;
  }

  const spools = spoolFolder(port);
  const clearSpools = (): void => rmSync(spools, { recursive: true, force: true });
  clearSpools();
  process.once('exit', clearSpools);
  serve(server, core, gate, origins);
  const handovers = await acceptHandovers(port, urlFor).catch((error: Error) => {
    console.error(`A second \`inquest\` will not find this helper: ${error.message}`);
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => {
      handovers?.close();
      void core.close().finally(() => process.exit());
    });
  }
  return urlFor;
}

async function findRunningHelper({ port, claudePath }: LauncherOptions): Promise<UrlFor> {
  if (!(await helperRuns(port)) && !(await delay(STARTING_HELPER_MS).then(() => helperRuns(port)))) {
    throw new Error(
      `Port ${port} is taken by another program. Stop it, or choose another port with --port N. ` +
        'A browser keeps settings and conversations by port, so use the same one each time.',
    );
  }
  if (claudePath) throw new Error(`A helper already runs on port ${port}. Stop it first for --claude to take effect.`);
  return (request) => handOver(port, request);
}

/** Starts the helper, or finds the one that runs, and opens a window on these logs. A path of `-` is standard input. */
export async function launchWindow(launch: Launch, options: LauncherOptions): Promise<void> {
  const server = await listen(options.port).catch((error: unknown) => {
    if (errorCode(error) === 'EADDRINUSE') return undefined;
    throw new Error(`Port ${options.port} cannot be used (${errorCode(error)}). Choose another with --port N.`);
  });
  try {
    const port = server ? (server.address() as AddressInfo).port : options.port;
    const urlFor = await (server ? runHelper(server, port, options) : findRunningHelper(options));
    if (options.background) return;

    const spool = launch.logs.some((log) => log.path === '-') ? spoolStdin(port) : undefined;
    const logs = launch.logs.map((log) => (spool && log.path === '-' ? { ...log, path: spool.path } : log));
    const follow = spool ? true : launch.follow;
    const url = await urlFor({ launch: { ...launch, logs, follow }, tunnelPort: options.tunnelPort });
    console.log(url);
    if (server && process.stderr.isTTY) console.error('Inquest is running. Press Ctrl+C to stop it.');
    if (!options.open || options.tunnelPort) return;
    // The format is detected from the first bytes.
    await spool?.begun;
    await openInBrowser(url);
  } catch (error) {
    // The handover socket and standard input would keep a helper that nobody can reach alive.
    if (server) setImmediate(() => process.exit(1));
    throw error;
  }
}
