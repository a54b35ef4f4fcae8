import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import type { Launch } from '../../protocol/pairing.ts';
import { errorCode } from '../files/disk.ts';
import { openInBrowser } from '../server/browser.ts';
import { runHelper, type HelperOptions } from '../server/run-helper.ts';
import { listen } from '../server/server.ts';
import { namedLog, spooled } from './named-logs.ts';
import { handOver, helperRuns } from './running-helper.ts';

/** A helper that has only just taken the port needs a moment before it accepts a handover. */
const STARTING_HELPER_MS = 1000;

export interface LauncherOptions extends HelperOptions {
  /** The port at the browser's end of an SSH tunnel, when it differs. */
  tunnelPort?: number;
}

export const portTaken = (port: number): string =>
  `Port ${port} is taken by another program. Stop it, or choose another port with --port N. ` +
  'A browser keeps settings and conversations by port, so use the same one each time.';

async function requireRunningHelper({ port, claudePath }: HelperOptions): Promise<undefined> {
  const runs = (await helperRuns(port)) || (await delay(STARTING_HELPER_MS).then(() => helperRuns(port)));
  if (!runs) throw new Error(portTaken(port));
  if (claudePath) console.error('inquest: A helper already runs, so --claude has no effect until it is started again.');
}

/** Starts the helper, or finds the one that runs, and opens a window on these logs. */
export async function launchWindow(
  names: string[],
  view: Omit<Launch, 'logs'>,
  options: LauncherOptions,
): Promise<void> {
  const named = [...new Set(names)].map(namedLog);
  const server = await listen(options.port).catch((error: unknown) => {
    if (errorCode(error) === 'EADDRINUSE') return undefined;
    throw new Error(`Port ${options.port} cannot be used (${errorCode(error)}). Choose another with --port N.`);
  });
  try {
    const port = server ? (server.address() as AddressInfo).port : options.port;
    const urlFor = await (server ? runHelper(server, { ...options, port }) : requireRunningHelper(options));
    if (options.background) return;

    const sources = named.map((log) => spooled(log, port));
    const follow = sources.some(({ begun }) => begun) || view.follow;
    const request = {
      launch: { ...view, follow, logs: sources.map(({ log }) => log) },
      tunnelPort: options.tunnelPort,
    };
    const url = urlFor ? urlFor(request) : await handOver(port, request);
    console.log(url);
    if (server && process.stderr.isTTY) console.error('Inquest is running. Press Ctrl+C to stop it.');
    if (!options.open || options.tunnelPort) return;
    // A stream's format is detected from its first bytes.
    await Promise.all(sources.flatMap(({ begun }) => begun ?? []));
    await openInBrowser(url);
  } catch (error) {
    // The server would keep alive a helper that nobody has an address for.
    if (server) setImmediate(() => process.exit(1));
    throw error;
  }
}
