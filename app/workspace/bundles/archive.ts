// The zip itself: writing one, and reading one so that only what its signed manifest lists comes out.
import { bytesToHex } from '@noble/hashes/utils.js';
import { strFromU8, strToU8, Unzip, UnzipInflate, zipSync } from 'fflate';
import * as z from 'zod';
import { type Signed, signed } from '../../../protocol/pairing.ts';
import { verifySigned } from '../../link/signature.ts';
import { type ByteSource, readRange } from '../../log/bytes.ts';
import { joined } from '../../log/joined.ts';
import { KIB, MIB } from '../../log/limits.ts';
import {
  allowedTextBytes,
  BUNDLE_VERSION,
  isLogMember,
  type Manifest,
  manifestSchema,
  MAX_BUNDLE_BYTES,
  MAX_MEMBERS,
  MAX_TEXT_MEMBER_BYTES,
  MEMBERS,
} from './manifest.ts';

const READ_BYTES = 4 * MIB;
/** Deflate expands a thousand times at most, so this bounds what one step can produce. */
export const INFLATE_STEP_BYTES = 16 * KIB;
const ESCAPING = /^\/|^[a-z]:|\\|(?:^|\/)\.\.(?:\/|$)/i;

export type Members = Map<string, Uint8Array>;

export interface Archive {
  /** The SHA-256 of the manifest, which covers everything else. */
  identity: string;
  manifest: Manifest;
  /** A public key, in hexadecimal. */
  signer: string;
  members: Members;
}

/** Its message completes "… is refused: ". */
export class Refusal extends Error {}

async function sha256(bytes: Uint8Array): Promise<string> {
  return bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>)));
}

/** Throws a `Refusal` for what `readArchive` would not accept. */
export async function writeArchive(
  described: Pick<Manifest, 'name' | 'masked' | 'log'>,
  members: Members,
  sign: (manifest: string) => Promise<Signed>,
): Promise<{ zip: Uint8Array<ArrayBuffer>; identity: string }> {
  const manifest: Manifest = {
    format: 'inquest-bundle',
    version: BUNDLE_VERSION,
    created: new Date().toISOString(),
    ...described,
    members: await Promise.all(
      [...members].map(async ([path, bytes]) => ({ path, bytes: bytes.length, sha256: await sha256(bytes) })),
    ),
  };
  for (const { path, bytes } of manifest.members) requireSize(path, bytes);
  requireLogs(manifest);
  const text = JSON.stringify(manifest, null, 2);
  const zip = zipSync({
    // Not compressed, so that the file's first bytes say what it is.
    [MEMBERS.manifest]: [strToU8(text), { level: 0 }],
    [MEMBERS.signature]: strToU8(JSON.stringify(await sign(text), null, 2)),
    ...Object.fromEntries([...members].map(([path, bytes]) => [path, [bytes, { level: isLogMember(path) ? 0 : 6 }]])),
  });
  if (zip.length > MAX_BUNDLE_BYTES) throw tooLarge();
  return { zip: zip as Uint8Array<ArrayBuffer>, identity: await sha256(strToU8(text)) };
}

export const tooLarge = (): Refusal =>
  new Refusal(`it is over ${MAX_BUNDLE_BYTES / MIB} MiB, the most that a bundle can be`);

/** Throws a `Refusal` that names the first member at fault. */
export async function readArchive(source: ByteSource): Promise<Archive> {
  const members = await unzip(source);
  const manifestBytes = requireMember(members, MEMBERS.manifest);
  const { version = 0 } = parseMember(members, MEMBERS.manifest, z.object({ version: z.number().optional() }));
  if (version > BUNDLE_VERSION) {
    throw new Error(`This bundle is of version ${version}, written by a newer Inquest. Update Inquest to open it.`);
  }
  const signature = parseMember(members, MEMBERS.signature, signed);
  if (!(await verifySigned('bundle', strFromU8(manifestBytes), signature).catch(isBadKey))) {
    throw new Refusal(`the signature in ${MEMBERS.signature} does not match ${MEMBERS.manifest}`);
  }
  const manifest = parseMember(members, MEMBERS.manifest, manifestSchema);
  const listed = new Set([MEMBERS.manifest, MEMBERS.signature, ...manifest.members.map(({ path }) => path)]);
  const extra = [...members.keys()].find((path) => !listed.has(path));
  if (extra !== undefined) throw new Refusal(`${extra} is an extra member, which its manifest does not list`);
  for (const { path, sha256: expected } of manifest.members) {
    if ((await sha256(requireMember(members, path))) !== expected) {
      throw new Refusal(`${path} was changed after it was signed`);
    }
  }
  requireLogs({ ...manifest, members: [...members].map(([path, { length }]) => ({ path, bytes: length })) });
  return { identity: await sha256(manifestBytes), manifest, signer: signature.publicKey, members };
}

function isBadKey(error: Error): false {
  if (error.name === 'DataError') return false;
  throw error;
}

function requireMember(members: Members, path: string): Uint8Array {
  const bytes = members.get(path);
  if (!bytes) throw new Refusal(`${path} is missing`);
  return bytes;
}

export function parseMember<Value>(members: Members, path: string, schema: z.ZodType<Value>): Value {
  const text = strFromU8(requireMember(members, path));
  try {
    return schema.parse(JSON.parse(text));
  } catch (cause) {
    const where = cause instanceof z.ZodError ? `at "${z.core.toDotPath(cause.issues[0]!.path)}"` : 'as JSON';
    throw new Refusal(`${path} cannot be read ${where}`, { cause });
  }
}

function requireSize(path: string, bytes: number): void {
  const mostBytes = isLogMember(path) ? MAX_BUNDLE_BYTES : MAX_TEXT_MEMBER_BYTES;
  if (bytes > mostBytes) throw new Refusal(`${path} is oversized: it can have ${mostBytes / MIB} MiB`);
}

function requireLogs({ log, members }: Pick<Manifest, 'log'> & { members: { path: string; bytes: number }[] }): void {
  const unused = new Map(members.map(({ path, bytes }) => [path, bytes]));
  let [packedBytes, allTextBytes] = [0, 0];
  for (const { path, textBytes } of log.files) {
    packedBytes += unused.get(path) ?? 0;
    allTextBytes += textBytes;
    if (!unused.delete(path)) throw new Refusal(`${path} is missing`);
    if (allTextBytes > allowedTextBytes(packedBytes)) throw bomb(path);
  }
}

export const bomb = (path: string): Refusal =>
  new Refusal(`${path} unpacks to far more than its size allows, as a decompression bomb does`);

/** What each member holds. The sizes that the zip claims are not trusted: bytes are counted as they come. */
async function unzip(source: ByteSource): Promise<Members> {
  const { size } = await source.stat();
  if (size > MAX_BUNDLE_BYTES) throw tooLarge();
  if (strFromU8(await readRange(source, 0, 2), true) !== 'PK') throw new Refusal('it is not a zip file');
  const chunks = new Map<string, Uint8Array[]>();
  // Logs are compressed already, so only the few texts can be larger than the zip.
  let roomBytes = size + Object.keys(MEMBERS).length * MAX_TEXT_MEMBER_BYTES;
  let current = 'its first member';
  // The library catches what a handler throws, so a refusal waits here for the step to end.
  let refusal: unknown;

  const reader = new Unzip((member) => {
    const path = (current = member.name);
    if (ESCAPING.test(path)) throw new Refusal(`${path} escapes the bundle's folder`);
    if (chunks.has(path)) throw new Refusal(`${path} is a duplicate member`);
    if (chunks.size === MAX_MEMBERS) throw new Refusal(`${path} is past the ${MAX_MEMBERS} members that it can have`);
    const own: Uint8Array[] = [];
    let ownBytes = 0;
    chunks.set(path, own);
    member.ondata = (error, bytes) => {
      try {
        if (error) throw error;
        requireSize(path, (ownBytes += bytes.length));
        if ((roomBytes -= bytes.length) < 0) throw bomb(path);
        own.push(bytes);
      } catch (cause) {
        refusal ??= cause;
      }
    };
    member.start();
  });
  reader.register(UnzipInflate);

  for (let from = 0; from < size; from += READ_BYTES) {
    const block = await readRange(source, from, Math.min(size, from + READ_BYTES));
    for (let at = 0; at < block.length && refusal === undefined; at += INFLATE_STEP_BYTES) {
      try {
        reader.push(block.subarray(at, at + INFLATE_STEP_BYTES), from + at + INFLATE_STEP_BYTES >= size);
      } catch (cause) {
        refusal ??= cause;
      }
    }
    if (refusal instanceof Refusal) throw refusal;
    if (refusal !== undefined) throw new Refusal(`${current} is damaged or cut short`, { cause: refusal });
  }
  const members = [...chunks].map(([path, own]) => [path, joined(Uint8Array, own)] as const);
  // Zip tools list a folder as an empty member.
  return new Map(members.filter(([path, bytes]) => !path.endsWith('/') || bytes.length > 0));
}
