import { Failure } from '../../protocol/failure.ts';
import type { Method, Receiver, Transport } from '../../protocol/messages.ts';
import type { Launch } from '../../protocol/pairing.ts';
import { challengeText } from '../../protocol/signing.ts';
import { PROTOCOL_VERSION } from '../../protocol/version.ts';
import { serveConnection, type Handlers } from '../connection.ts';
import { identityKey, newSecret, sha256, signWith } from '../install/identity.ts';
import { Pairings } from './pairings.ts';

const PAIRING_TIMEOUT_MS = 30_000;

export interface GateOptions {
  /** What a window may ask once it is in. */
  handlers: Partial<Handlers<Method>>;
  signer: string | null;
  /** Gets a new launch code to the user by a way that the asking page cannot read. Says whether a browser opened. */
  offerCode(origin: string): Promise<boolean>;
}

/** Lets windows in: a launch code once, and then the token that it was traded for. */
export class Gate {
  readonly pairings = new Pairings();
  readonly #options: GateOptions;
  readonly #key = identityKey();
  readonly #codes = new Map<string, Launch | undefined>();
  /** A tab that redeemed a code keeps one of these through reloads. They are never stored, here or in the browser. */
  readonly #freshKeys = new Map<string, string>();
  /** The pairing of each connection that was let in. */
  readonly #admitted = new Map<Transport, string>();

  constructor(options: GateOptions) {
    this.#options = options;
  }

  launchUrl(origin: string, launch?: Launch): string {
    const code = newSecret();
    this.#codes.set(code, launch);
    return `${origin}/#code=${code}`;
  }

  accept(transport: Transport, origin: string): Receiver {
    const timeout = setTimeout(() => transport.close(), PAIRING_TIMEOUT_MS).unref();
    let greeted = false;

    const outside: Handlers<'hello' | 'pair'> = {
      hello: ({ version, nonce }) => {
        if (version !== PROTOCOL_VERSION) {
          const step =
            version < PROTOCOL_VERSION
              ? 'This window is older than the helper. Reload it, and accept the update.'
              : 'The helper is older than this window. Update Inquest, and start it again.';
          throw new Failure('version', step);
        }
        greeted = true;
        return { proof: signWith(this.#key, 'challenge', challengeText(origin, nonce)), signer: this.#options.signer };
      },
      pair: ({ code = '', token: shown = '', freshKey: shownKey = '', pageId, label }, client) => {
        const known = this.pairings.has(sha256(shown));
        const launch = this.#codes.get(code);
        const redeemed = greeted && this.#codes.delete(code);
        if (!greeted || !(known || redeemed)) throw this.pairings.refusal(sha256(shown));
        const token = known ? shown : newSecret();
        const pairingId = this.pairings.record(token, label);
        const freshKey = redeemed ? newSecret() : undefined;
        if (freshKey) this.#freshKeys.set(freshKey, pairingId);
        Object.assign(client, { pairingId, pageId, fresh: this.#freshKeys.get(freshKey ?? shownKey) === pairingId });
        this.#admitted.set(transport, pairingId);
        clearTimeout(timeout);
        return { token, freshKey, launch };
      },
    };

    const pairingHandlers: Handlers<'pairing.newCode' | 'pairing.list' | 'pairing.revoke'> = {
      'pairing.newCode': async () => ({ opened: await this.#options.offerCode(origin) }),
      'pairing.list': (_, { pairingId }) => this.pairings.list(pairingId),
      'pairing.revoke': ({ id }) => {
        this.pairings.revoke(id);
        // After the reply, in case the window revoked itself.
        setImmediate(() => this.#admitted.forEach((pairingId, each) => pairingId === id && each.close()));
      },
    };
    const inside = { ...this.#options.handlers, ...pairingHandlers };

    const receiver = serveConnection(transport, { pairingId: null, pageId: '', fresh: false }, (method) => {
      const admitted = this.#admitted.get(transport);
      if (!admitted && method in outside) return outside;
      if (admitted && this.pairings.has(admitted)) return inside;
      throw this.pairings.refusal(admitted);
    });
    return {
      onMessage: (text) => receiver.onMessage(text),
      onClose: () => {
        clearTimeout(timeout);
        this.#admitted.delete(transport);
        receiver.onClose();
      },
    };
  }
}
