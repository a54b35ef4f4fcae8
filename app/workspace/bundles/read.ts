import { strFromU8 } from 'fflate';
import { nameOf, type LogSource } from '../log-request.ts';
import { type Archive, parseMember, readArchive, Refusal } from './archive.ts';
import { MEMBERS, recordsIn } from './manifest.ts';
import type { BundleParts } from './parts.ts';
import { type Work, workSchema } from './work.ts';

/** What a person should know about a bundle before relying on it. */
export interface BundleFacts {
  fileName: string;
  name: string;
  identity: string;
  created: string;
  /** The start of the signer's public key, in groups that can be read aloud. */
  signer: string;
  /** Undefined while the helper is away. */
  isOwn?: boolean;
  masked: boolean;
  records: number;
  originalRecords: number;
  notes?: string;
}

/** A bundle that has passed every check. */
export interface Verified extends Pick<Archive, 'manifest' | 'members'> {
  facts: BundleFacts;
  /** Its real path, or its name when it has none. */
  place: string;
  work: Work;
  graphml?: string;
}

export const shortKey = (publicKey: string): string => publicKey.slice(0, 24).replace(/.{4}(?=.)/g, '$& ');

/** Turns a refusal into a sentence about this file. */
export function explained(fileName: string, cause: unknown): unknown {
  if (!(cause instanceof Refusal)) return cause;
  return new Error(`${fileName} is refused: ${cause.message}. Ask its sender for a new copy.`, { cause });
}

export async function verify({ files, bytes }: BundleParts, source: LogSource): Promise<Verified> {
  const fileName = nameOf({ sources: [source] });
  const place = source.kind === 'path' ? (await files.grant(source.path, 'read')).path : fileName;
  const reader = bytes.openBytes(source.kind === 'local' ? source.address : files.address(place));
  try {
    const { identity, manifest, signer, members } = await readArchive(reader);
    const textOf = (path: string): string | undefined =>
      members.has(path) ? strFromU8(members.get(path)!) : undefined;
    const own = await files.signBundle('').catch(() => undefined);
    const facts = {
      fileName,
      name: manifest.name,
      identity,
      created: manifest.created,
      signer: shortKey(signer),
      isOwn: own && own.publicKey === signer,
      masked: manifest.masked,
      records: recordsIn(manifest.log.files),
      originalRecords: manifest.log.originalRecords,
      notes: textOf(MEMBERS.notes),
    };
    const work = parseMember(members, MEMBERS.work, workSchema);
    return { facts, place, manifest, members, work, graphml: textOf(MEMBERS.graphml) };
  } catch (cause) {
    throw explained(fileName, cause);
  } finally {
    reader.close();
  }
}
