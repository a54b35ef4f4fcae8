import { readRange, type ByteAccess, type ByteSource, type Spool } from '../bytes.ts';

const READ_BYTES = 1024 * 1024;

/** Changes a text that arrives in parts. It may hold back an unfinished end; `caughtUp` says that the file has no more for now. */
export type TextStep = (text: string, caughtUp: boolean) => string;

export interface Rewritten {
  spool: Spool;
  catchUp: () => Promise<void>;
}

/** Decodes a file into a spool as UTF-8. After a truncation or a rotation, `catchUp` appends the new file. */
export async function rewrite(
  source: ByteSource,
  encoding: string,
  steps: TextStep[],
  access: ByteAccess,
  signal: AbortSignal | undefined,
): Promise<Rewritten> {
  const spool = await access.createSpool();
  const encoder = new TextEncoder();
  let decoder = new TextDecoder(encoding);
  let position = 0;
  let identity: string | undefined;

  async function catchUp(): Promise<void> {
    const stat = await source.stat();
    if (stat.size < position || stat.identity !== identity) {
      decoder = new TextDecoder(encoding);
      position = 0;
      identity = stat.identity;
    }
    while (position < stat.size) {
      signal?.throwIfAborted();
      const bytes = await readRange(source, position, Math.min(stat.size, position + READ_BYTES));
      if (bytes.length === 0) return;
      position += bytes.length;
      const decoded = decoder.decode(bytes, { stream: true });
      await spool.write(encoder.encode(steps.reduce((text, step) => step(text, position === stat.size), decoded)));
    }
  }

  try {
    await catchUp();
  } catch (error) {
    await spool.dispose();
    throw error;
  }
  return { spool, catchUp };
}
