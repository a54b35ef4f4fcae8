import type { LocalHelper, Receiver, Transport } from '../../protocol/messages.ts';
import { serveConnection } from '../connection.ts';
import { createCore, type CoreOptions } from '../core.ts';
import { requireUnaltered } from '../install/manifest.ts';

/** The helper inside scripted mode's own process. Whoever can call it can already run anything as this user. */
export function startLocalHelper(options: CoreOptions = {}): LocalHelper {
  const core = createCore(options);
  return {
    connect(client) {
      let open = true;
      // Each message is a task of its own, as on a socket, so that a reply is handled before the event after it.
      const towards = (receiver: () => Receiver): Transport => ({
        send: (text) => void setImmediate(() => receiver().onMessage(text)),
        close() {
          if (open) setImmediate(() => [helper, client].forEach((end) => end.onClose()));
          open = false;
        },
      });
      const caller = { pairingId: null, pageId: crypto.randomUUID(), fresh: true };
      const helper = serveConnection(
        towards(() => client),
        caller,
        () => core.handlers,
      );
      return towards(() => helper);
    },
    async fetch(route, init) {
      const { grantedRoutes } = await import('../server/routes.ts');
      const response = await grantedRoutes(core).request(route, init);
      init?.signal?.throwIfAborted();
      return response;
    },
    close: () => core.close(),
  };
}

/** It can start `claude` and holds secrets, as a window's helper does, so it too checks the code that it runs. */
export function startVerifiedHelper(options: CoreOptions): LocalHelper {
  requireUnaltered('cli/');
  return startLocalHelper(options);
}
