import { createPublicKey, verify } from 'node:crypto';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import * as z from 'zod';
import { signed } from '../../protocol/pairing.ts';
import { SIGNING_PREFIX } from '../../protocol/signing.ts';
import { distFolder } from './folders.ts';
import { sha256 } from './identity.ts';

export const MANIFEST_FILE = 'manifest.json';
export const SIGNATURE_FILE = 'manifest.sig';

const manifest = z.strictObject({ version: z.literal(1), files: z.record(z.string(), z.string()) });
const signatureFile = signed.extend({ version: z.literal(1) });

export interface Verdict {
  /** The publisher's public key, or null for a local build. */
  signer: string | null;
  fileCount: number;
  problems: string[];
}

export function hashFiles(dist: string, part = ''): Map<string, string> {
  const files = readdirSync(join(dist, part), { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(dist, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .filter((name) => name !== MANIFEST_FILE && name !== SIGNATURE_FILE && !name.endsWith('.DS_Store'));
  return new Map(files.sort().map((name) => [name, sha256(readFileSync(join(dist, name)))]));
}

function signerOf(dist: string, text: string): string | null {
  const path = join(dist, SIGNATURE_FILE);
  if (!existsSync(path)) return null;
  const { publicKey, signature } = signatureFile.parse(JSON.parse(readFileSync(path, 'utf8')));
  const x = Buffer.from(publicKey, 'hex').toString('base64url');
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' });
  if (verify(null, Buffer.from(SIGNING_PREFIX.release + text), key, Buffer.from(signature, 'hex'))) return publicKey;
  throw new Error('The signature does not match.');
}

/** Compares what is installed with the manifest, and the manifest with its signature. `part` is a folder of it. */
export function verifyInstall(dist: string, part: '' | 'cli/' = ''): Verdict {
  let signer: string | null;
  let listed: Map<string, string>;
  try {
    const text = readFileSync(join(dist, MANIFEST_FILE), 'utf8');
    signer = signerOf(dist, text);
    listed = new Map(Object.entries(manifest.parse(JSON.parse(text)).files).filter(([name]) => name.startsWith(part)));
  } catch {
    return { signer: null, fileCount: 0, problems: [`${MANIFEST_FILE} is missing, damaged or not the one signed`] };
  }
  const found = hashFiles(dist, part);
  const problems = [...new Set([...listed.keys(), ...found.keys()])]
    .filter((name) => listed.get(name) !== found.get(name))
    .map((name) => `${name} ${!found.has(name) ? 'is missing' : listed.has(name) ? 'was changed' : 'was added'}`);
  return { signer, fileCount: listed.size, problems };
}

export const alteredMessage = (dist: string, problems: string[]): string =>
  [`The files in ${dist} are not the ones that were built:`, ...problems].join('\n  ') +
  '\nInstall Inquest again, or run `npm run build` in a checkout.';

/** Refuses to go on with altered files. Gives the publisher's public key, or null for a local build. */
export function requireUnaltered(part?: 'cli/'): string | null {
  const { signer, problems } = verifyInstall(distFolder, part);
  if (problems.length) throw new Error(alteredMessage(distFolder, problems));
  return signer;
}
