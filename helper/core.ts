import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { version } from '../package.json';
import type { Method } from '../protocol/messages.ts';
import type { Handlers } from './connection.ts';
import { futureRealPath } from './files/disk.ts';
import { Grants } from './files/grants.ts';
import { fileHandlers } from './files/handlers.ts';
import { distFolder, scratchFolder, stateFolder } from './install/folders.ts';
import { identityKey, signWith } from './install/identity.ts';
import { readPolicy } from './install/policy.ts';

export interface CoreOptions {
  /** The `claude` to run, instead of the one that is found. */
  claudePath?: string;
}

/** What the helper does for any client that is let in, with or without a server around it. */
export interface Core {
  grants: Grants;
  handlers: Partial<Handlers<Method>>;
  close(): Promise<void>;
}

export function createCore(_options: CoreOptions): Core {
  const runId = randomUUID();
  const samplesFolder = futureRealPath(join(distFolder, 'app', 'samples'));
  const grants = new Grants(samplesFolder);
  return {
    grants,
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
    },
    close: async () => {},
  };
}
