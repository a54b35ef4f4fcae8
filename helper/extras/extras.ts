// The one door to what only some users turn on. Each feature behind it is loaded when it is first used.
import type { extraRequests } from '../../protocol/extras.ts';
import { Failure } from '../../protocol/failure.ts';
import { workingFolder } from '../claude/conversations.ts';
import type { Handlers } from '../connection.ts';
import type { Core } from '../core.ts';
import type { ExternalAccess } from './external-access.ts';
import type { Secrets } from './secrets.ts';
import { terminalCommand } from './terminal-command.ts';

export interface Extras {
  handlers: Handlers<keyof typeof extraRequests>;
  relay(request: Request): Promise<Response>;
  /** Answers an MCP client, once a window has turned external access on. */
  external(request: Request): Promise<Response>;
}

/** `port` is absent in scripted mode. */
export function openExtras(core: Core, port: number | undefined): Extras {
  let held: Promise<Secrets> | undefined;
  let external: Promise<ExternalAccess> | undefined;
  const secrets = (): Promise<Secrets> => (held ??= import('./secrets.ts').then(({ Secrets }) => new Secrets()));
  return {
    handlers: {
      'apiKey.status': async () => (await secrets()).status('apiKey'),
      'apiKey.set': async ({ key }) => (await secrets()).saveApiKey(key),
      'apiKey.delete': async () => (await secrets()).forget('apiKey'),
      'cluster.status': async ({ url }) => (await secrets()).status(new URL(url)),
      'cluster.connect': async (connection) => (await secrets()).saveCluster(connection),
      'cluster.forget': async ({ url }) => (await secrets()).forget(new URL(url)),
      async 'external.open'(offer, client) {
        if (port === undefined) throw new Failure('forbidden', 'External access needs a window.');
        external ??= import('./external-access.ts').then(({ ExternalAccess }) => new ExternalAccess(core, port));
        (await external).open(offer, client);
      },
      'external.close': async (_, client) => (await external)?.close(client),
      'external.answer': async ({ requestId, result }, client) => (await external)?.answer(requestId, result, client),
      'claude.terminalCommand': ({ sessionId, folder }) =>
        terminalCommand(sessionId, workingFolder(core.grants, folder), port),
    },
    relay: async (request) => (await import('./relay.ts')).relay(await secrets(), request),
    async external(request) {
      if (!external) throw new Failure('forbidden', "External access is off. Turn it on in Inquest's settings.");
      return (await external).respond(request);
    },
  };
}
