import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { version } from '../package.json';
import type { Method } from '../protocol/messages.ts';
import { createConversations } from './claude/conversations.ts';
import type { Handlers } from './connection.ts';
import type { Secrets } from './extras/secrets.ts';
import { futureRealPath } from './files/disk.ts';
import { Grants } from './files/grants.ts';
import { fileHandlers } from './files/handlers.ts';
import { distFolder, scratchFolder, stateFolder } from './install/folders.ts';
import { identityKey, signWith } from './install/identity.ts';
import { readPolicy } from './install/policy.ts';

export interface CoreOptions {
  /** The `claude` to run, instead of the one that is found. */
  claudePath?: string;
  port?: number;
}

/** What the helper does for any client that is let in, with or without a server around it. */
export interface Core {
  grants: Grants;
  handlers: Partial<Handlers<Method>>;
  /** Loaded on first use, like everything in `extras`. */
  secrets(): Promise<Secrets>;
  claudeRuns(): boolean;
  close(): Promise<void>;
}

export function createCore(options: CoreOptions): Core {
  const runId = randomUUID();
  const samplesFolder = futureRealPath(join(distFolder, 'app', 'samples'));
  const grants = new Grants(samplesFolder);
  const conversations = createConversations(grants, options);
  let loaded: Promise<Secrets> | undefined;
  const secrets = (): Promise<Secrets> =>
    (loaded ??= import('./extras/secrets.ts').then(({ Secrets }) => new Secrets()));
  return {
    grants,
    secrets,
    claudeRuns: () => conversations.anyRunning(),
    handlers: {
      welcome: (_, { fresh }) => ({
        runId,
        appVersion: version,
        platform: process.platform,
        home: futureRealPath(homedir()),
        stateFolder: stateFolder(),
        scratchFolder: scratchFolder(),
        samplesFolder,
        fresh,
        policy: readPolicy(),
      }),
      'bundle.sign': ({ manifest }) => signWith(identityKey(), 'bundle', manifest),
      ...fileHandlers(grants),
      ...conversations.handlers,
      'apiKey.status': async () => (await secrets()).status('apiKey'),
      'apiKey.set': async ({ key }) => (await secrets()).saveApiKey(key),
      'apiKey.delete': async () => (await secrets()).forget('apiKey'),
      'cluster.status': async ({ url }) => (await secrets()).status(new URL(url)),
      'cluster.connect': async (connection) => (await secrets()).saveCluster(connection),
      'cluster.forget': async ({ url }) => (await secrets()).forget(new URL(url)),
    },
    close: () => conversations.close(),
  };
}
