import { readRange, type ByteAccess, type ByteSource, type Spool } from '../bytes.ts';
import { joined } from '../joined.ts';
import { MIB } from '../limits.ts';
import type { Allowance } from './allowance.ts';
import type { Container } from './containers.ts';
import type { Extractor, MemberStart, Packed, Piece } from './packed.ts';

export interface Member extends Partial<MemberStart> {
  spool: Spool;
}

export interface Expansion {
  /** Those that have any bytes. The caller disposes of their spools. */
  members: Member[];
  /** Why the container could not be read in full. */
  damage?: string;
}

export interface Unpacking {
  access: ByteAccess;
  allowance: Allowance;
  signal: AbortSignal | undefined;
  /** How many containers enclose this file. */
  depth: number;
}

/** Writes each file of a container to a spool of its own, keeping whatever can be read of a damaged one. */
export async function expand(source: ByteSource, container: Container, unpacking: Unpacking): Promise<Expansion> {
  if (container.quick) {
    const restore = unpacking.allowance.mark();
    const expansion = await expandWith(container.quick, source, unpacking);
    if (expansion.damage === undefined) return expansion;
    for (const { spool } of expansion.members) await spool.dispose();
    restore();
  }
  return expandWith(await container.load(), source, unpacking);
}

async function expandWith(extract: Extractor, source: ByteSource, unpacking: Unpacking): Promise<Expansion> {
  const { access, allowance, signal } = unpacking;
  const expansion: Expansion = { members: [] };
  const { members } = expansion;
  let start: Partial<MemberStart> | undefined = {};
  let waiting: Uint8Array[] = [];
  let waitingBytes = 0;

  async function flush(): Promise<void> {
    if (waitingBytes === 0) return;
    if (start) {
      if (start.name !== undefined) allowance.addMember();
      await members.at(-1)?.spool.finish();
      members.push({ ...start, spool: await access.createSpool() });
    }
    await members.at(-1)!.spool.write(waiting.length === 1 ? waiting[0]! : joined(Uint8Array, waiting));
    [start, waiting, waitingBytes] = [undefined, [], 0];
  }

  try {
    for await (const piece of piecesOf(extract, source, unpacking, (damage) => (expansion.damage = damage))) {
      signal?.throwIfAborted();
      if ('name' in piece) {
        await flush();
        start = piece;
      } else {
        allowance.spend(piece.length);
        waiting.push(piece);
        if ((waitingBytes += piece.length) >= MIB / 2) await flush();
      }
    }
    await flush();
    await members.at(-1)?.spool.finish();
  } catch (error) {
    for (const { spool } of members) await spool.dispose();
    throw error;
  }
  return expansion;
}

/** A file that cannot be reached is a failure. Anything else that stops the extractor is damage. */
async function* piecesOf(
  extract: Extractor,
  source: ByteSource,
  { access, allowance, depth }: Unpacking,
  onDamage: (damage: string) => void,
): AsyncGenerator<Piece> {
  const { size } = await source.stat();
  let window = { from: 0, bytes: new Uint8Array() };
  let failure: unknown;
  const packed: Packed = {
    size,
    gunzip: access.gunzip,
    async read(from, wantedTo) {
      const to = Math.min(wantedTo, size);
      if (from < window.from || to > window.from + window.bytes.length) {
        const reading = readRange(source, from, Math.min(size, Math.max(to, from + MIB)));
        window = { from, bytes: await reading.catch((error: unknown) => Promise.reject((failure = error))) };
      }
      if (depth === 0) allowance.readBytes = Math.min(size, allowance.readBytes + Math.max(0, to - from));
      return window.bytes.subarray(from - window.from, to - window.from);
    },
  };
  try {
    yield* extract(packed);
  } catch (error) {
    onDamage(error instanceof Error ? error.message : String(error));
  }
  if (failure) throw failure;
}
