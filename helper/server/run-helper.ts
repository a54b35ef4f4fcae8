import { rmSync } from 'node:fs';
import type { Server } from 'node:http';
import { createCore } from '../core.ts';
import { spoolFolder } from '../install/folders.ts';
import { requireUnaltered } from '../install/manifest.ts';
import { openInBrowser } from './browser.ts';
import { Gate } from './gate.ts';
import { acceptHandovers, type LaunchRequest } from './handover.ts';
import { originOf, serve } from './server.ts';

const NEW_CODE_INTERVAL_MS = 3000;

export interface HelperOptions {
  port: number;
  /** Whether a browser may be opened. */
  open: boolean;
  /** Started at login: no launch URL is printed, since the output goes to a system log. */
  background?: boolean;
  claudePath?: string;
}

/** Puts the helper behind a server that listens, until a signal ends it. Gives the way to make a launch URL. */
export async function runHelper(server: Server, options: HelperOptions): Promise<(request: LaunchRequest) => string> {
  const signer = requireUnaltered();
  const { port } = options;
  const core = createCore(options);
  const origins = [originOf(port)];
  let lastOffer = { at: 0, opened: false };

  const gate: Gate = new Gate({
    signer,
    handlers: core.handlers,
    async offerCode(origin) {
      if (Date.now() - lastOffer.at < NEW_CODE_INTERVAL_MS) return lastOffer.opened;
      lastOffer = { at: Date.now(), opened: false };
      const url = gate.launchUrl(origin);
      if (!options.background) console.log(url);
      lastOffer.opened = options.open && origin === originOf(port) && (await openInBrowser(url));
      return lastOffer.opened;
    },
  });

  function urlFor({ launch, tunnelPort = port }: LaunchRequest): string {
    for (const log of launch.logs) if (log.kind !== 'cluster') core.grants.add(log.path, 'read');
    if (!origins.includes(originOf(tunnelPort))) origins.push(originOf(tunnelPort));
    return gate.launchUrl(originOf(tunnelPort), launch);
  }

  const spools = spoolFolder(port);
  const clearSpools = (): void => rmSync(spools, { recursive: true, force: true });
  clearSpools();
  process.once('exit', clearSpools);
  serve(server, core, gate, origins);
  const handovers = await acceptHandovers(port, urlFor).catch((error: Error) => {
    console.error(`inquest: A second \`inquest\` will not find this helper: ${error.message}`);
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => {
      handovers?.close();
      void core.close().finally(() => process.exit());
    });
  }
  return urlFor;
}
