import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { version } from '../package.json';
import { extraRequests } from '../protocol/extras.ts';
import type { Method } from '../protocol/messages.ts';
import { createConversations } from './claude/conversations.ts';
import type { Client, Handlers } from './connection.ts';
import type { Extras } from './extras/extras.ts';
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
  /** Loaded on first use. */
  extras(): Promise<Extras>;
  claudeRuns(): boolean;
  close(): Promise<void>;
}

export function createCore(options: CoreOptions): Core {
  const runId = randomUUID();
  const samplesFolder = futureRealPath(join(distFolder, 'app', 'samples'));
  const grants = new Grants(samplesFolder);
  const conversations = createConversations(grants, options.claudePath);
  let extras: Promise<Extras> | undefined;
  const extraHandlers = (Object.keys(extraRequests) as (keyof typeof extraRequests)[]).map((method) => [
    method,
    async (params: never, client: Client) => (await core.extras()).handlers[method](params, client),
  ]);
  const core: Core = {
    grants,
    extras: () => (extras ??= import('./extras/extras.ts').then(({ openExtras }) => openExtras(core, options.port))),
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
      ...Object.fromEntries(extraHandlers),
    },
    close: () => conversations.close(),
  };
  return core;
}
