import { hexToBytes } from '@noble/hashes/utils.js';
import { SIGNING_PREFIX } from '../../protocol/signing.ts';
import type { Signed } from '../../protocol/pairing.ts';

/** Whether an install's key signed this text for this use. */
export async function verifySigned(use: keyof typeof SIGNING_PREFIX, text: string, signed: Signed): Promise<boolean> {
  const key = await crypto.subtle.importKey('raw', hexToBytes(signed.publicKey), 'Ed25519', false, ['verify']);
  const message = new TextEncoder().encode(SIGNING_PREFIX[use] + text);
  return crypto.subtle.verify('Ed25519', key, hexToBytes(signed.signature), message);
}
