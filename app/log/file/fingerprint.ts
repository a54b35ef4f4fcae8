import { readRange, type ByteSource, type ByteStat } from '../bytes.ts';
import { KIB } from '../limits.ts';

const EDGE_BYTES = 4 * KIB;

/** Enough about a file to tell, later, whether it has only been appended to. */
export interface Fingerprint extends ByteStat {
  /** A hash of its first and last bytes. */
  edges: number;
}

export type Change = 'none' | 'grown' | 'truncated' | 'replaced';

async function hashEdges(source: ByteSource, size: number): Promise<number> {
  const edges = await Promise.all([
    readRange(source, 0, Math.min(size, EDGE_BYTES)),
    readRange(source, Math.max(0, size - EDGE_BYTES), size),
  ]);
  let hash = 0x811c9dc5;
  for (const bytes of edges) for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at]!, 16_777_619);
  return hash;
}

export async function takeFingerprint(source: ByteSource, stat: ByteStat): Promise<Fingerprint> {
  return { ...stat, edges: await hashEdges(source, stat.size) };
}

/**
 * A new date with the same size may be an edit in the middle, unless the file is `appendOnly`: a write that is under
 * way changes the date before the size.
 */
export async function changeSince(
  before: Fingerprint,
  source: ByteSource,
  now: ByteStat,
  appendOnly: boolean,
): Promise<Change> {
  if (now.identity !== before.identity) return 'replaced';
  if (now.size < before.size) return 'truncated';
  const hasGrown = now.size > before.size;
  if (!hasGrown && now.modifiedMs === before.modifiedMs) return 'none';
  if ((!hasGrown && !appendOnly) || (await hashEdges(source, before.size)) !== before.edges) return 'replaced';
  return hasGrown ? 'grown' : 'none';
}
