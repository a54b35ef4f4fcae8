import { readRange, type ByteAccess } from '../bytes.ts';
import { MIB } from '../limits.ts';
import type { ByteAddress } from '../source.ts';

/** Changes a text that arrives in parts. It may hold back an unfinished end; `caughtUp` says that the file has no more for now. */
export type TextStep = (text: string, caughtUp: boolean) => string;

export interface Rewritten {
  address: ByteAddress;
  catchUp: () => Promise<void>;
  dispose: () => Promise<void>;
}

/** Decodes a file into a spool as UTF-8. After a truncation or a rotation, `catchUp` appends the new file. */
export async function rewrite(
  original: ByteAddress,
  encoding: string,
  steps: TextStep[],
  access: ByteAccess,
  opening: AbortSignal | undefined,
): Promise<Rewritten> {
  const spool = await access.createSpool();
  const source = access.openBytes(original);
  const encoder = new TextEncoder();
  let decoder = new TextDecoder(encoding);
  let position = 0;
  let identity: string | undefined;

  async function catchUp(signal?: AbortSignal): Promise<void> {
    const stat = await source.stat();
    if (stat.size < position || stat.identity !== identity) {
      decoder = new TextDecoder(encoding);
      position = 0;
      identity = stat.identity;
    }
    while (position < stat.size) {
      signal?.throwIfAborted();
      const bytes = await readRange(source, position, Math.min(stat.size, position + MIB));
      if (bytes.length === 0) return;
      position += bytes.length;
      const decoded = decoder.decode(bytes, { stream: true });
      await spool.write(encoder.encode(steps.reduce((text, step) => step(text, position === stat.size), decoded)));
    }
  }

  function dispose(): Promise<void> {
    source.close();
    return spool.dispose();
  }

  try {
    await catchUp(opening);
  } catch (error) {
    await dispose();
    throw error;
  }
  return { address: spool.address, catchUp, dispose };
}
