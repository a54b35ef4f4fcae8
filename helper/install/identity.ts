import {
  createHash,
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  randomBytes,
  sign,
  type KeyObject,
} from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Signed } from '../../protocol/pairing.ts';
import { SIGNING_PREFIX } from '../../protocol/signing.ts';
import { createOnce } from '../files/disk.ts';
import { stateFolder } from './folders.ts';

export const newSecret = (): string => randomBytes(32).toString('base64url');

export const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

export const newPrivateKey = (): string =>
  generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();

const publicKeyOf = (key: KeyObject): string =>
  Buffer.from(createPublicKey(key).export({ format: 'jwk' }).x ?? '', 'base64url').toString('hex');

export function signWith(key: KeyObject, use: keyof typeof SIGNING_PREFIX, text: string): Signed {
  const signature = sign(null, Buffer.from(SIGNING_PREFIX[use] + text), key).toString('hex');
  return { publicKey: publicKeyOf(key), signature };
}

/** This install's key, made on first use. */
export function identityKey(): KeyObject {
  const path = join(stateFolder(), 'identity.pem');
  if (!existsSync(path)) createOnce(path, newPrivateKey());
  try {
    return createPrivateKey(readFileSync(path));
  } catch (cause) {
    throw new Error(`The identity in ${path} cannot be read. Delete it to make a new one, and pair again.`, { cause });
  }
}
