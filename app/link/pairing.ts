import { Failure } from '../../protocol/failure.ts';
import { challengeText } from '../../protocol/signing.ts';
import type { Launch } from '../../protocol/pairing.ts';
import { PROTOCOL_VERSION } from '../../protocol/version.ts';
import type { Channel } from './channel.ts';
import type { LinkState } from './link.ts';
import { verifySigned } from './signature.ts';

/** What a browser keeps of its helper. It belongs in no backup or export. */
export interface Pairing {
  version: 1;
  identity: string;
  signer: string | null;
  token: string;
}

export interface PairingOptions {
  /** The page's origin, which is the helper's. */
  origin: string;
  /** How the list of paired windows names this browser. */
  label: string;
  storage: { load(): Promise<Pairing | undefined>; save(pairing: Pairing): Promise<unknown> };
  /** Lasts through a reload and no longer than the tab: `sessionStorage`. */
  tabStorage: Pick<Storage, 'getItem' | 'setItem'>;
}

export interface Attempt {
  pageId: string;
  code: string | undefined;
  acceptSigner: boolean;
}

export type Outcome =
  | Extract<LinkState, { status: 'refused' }>
  | { status: 'paired'; token: string; signer: string | null; launch: Launch | undefined };

const FRESH_KEY = 'inquest.freshKey';

const signerName = (signer: string | null): string => (signer ? `publisher ${signer.slice(0, 16)}` : 'a local build');

async function introduce(channel: Channel, options: PairingOptions, attempt: Attempt): Promise<Outcome> {
  const nonce = crypto.randomUUID();
  const { proof, signer } = await channel.request('hello', { version: PROTOCOL_VERSION, nonce });
  const stored = await options.storage.load();
  const pinned = stored?.identity === proof.publicKey ? stored : undefined;
  const proven = await verifySigned('challenge', challengeText(options.origin, nonce), proof);

  // A launch code pairs with a new install, which is never shown the token of the old one.
  if (!proven || (stored && !pinned && !attempt.code)) {
    const message = `The program at ${options.origin} is not the helper that this browser was paired with. If you reinstalled Inquest, run \`inquest\` and open the address that it prints.`;
    return { status: 'refused', reason: 'identity', message };
  }
  if (stored && stored.signer !== signer && !attempt.acceptSigner) {
    const message = `The helper was from ${signerName(stored.signer)} and is now from ${signerName(signer)}. Accept it only if you changed it.`;
    return { status: 'refused', reason: 'signer', message };
  }

  const { token, freshKey, launch } = await channel.request('pair', {
    code: attempt.code,
    token: pinned?.token,
    freshKey: (pinned && options.tabStorage.getItem(FRESH_KEY)) ?? undefined,
    pageId: attempt.pageId,
    label: options.label.slice(0, 200),
  });
  if (freshKey) options.tabStorage.setItem(FRESH_KEY, freshKey);
  if (token !== stored?.token || signer !== stored.signer) {
    await options.storage.save({ version: 1, identity: proof.publicKey, signer, token });
  }
  return { status: 'paired', token, signer, launch };
}

/** Has the helper prove who it is, and only then shows it the token. */
export async function pair(channel: Channel, options: PairingOptions, attempt: Attempt): Promise<Outcome> {
  try {
    return await introduce(channel, options, attempt);
  } catch (error) {
    if (error instanceof Failure && (error.code === 'version' || error.code === 'unpaired')) {
      return { status: 'refused', reason: error.code, message: error.message };
    }
    throw error;
  }
}
