import { FILE_HEADERS } from '../../../protocol/files.ts';
import type { ByteSource, ByteStat } from '../../log/bytes.ts';
import { MIB } from '../../log/limits.ts';
import type { ByteAddress } from '../../log/source.ts';

/** A file that can be streamed from any position. */
interface Ranges {
  stat(): Promise<ByteStat>;
  /** Undefined when the range starts past the end. */
  stream(from: number, to: number): Promise<{ body: ReadableStream<Uint8Array>; length: number } | undefined>;
}

function blobRanges(current: () => Promise<Blob>): Ranges {
  return {
    async stat() {
      const blob = await current();
      return { size: blob.size, modifiedMs: blob instanceof File ? blob.lastModified : undefined };
    },
    async stream(from, to) {
      const part = (await current()).slice(from, to);
      return part.size > 0 ? { body: part.stream(), length: part.size } : undefined;
    },
  };
}

function urlRanges(url: string, headers: Record<string, string>): Ranges {
  async function request(method: string, range: Record<string, string>): Promise<Response> {
    const response = await fetch(url, { method, headers: { ...headers, ...range }, cache: 'no-store' }).catch(() => {
      throw new Error('The helper does not answer. Start it again with `inquest`.');
    });
    if (response.ok || response.status === 416) return response;
    if (response.status === 404) throw new Error('The file no longer exists. Check the path.');
    const refusal = (await response.json().catch(() => ({}))) as { message?: string };
    throw new Error(refusal.message ?? `The helper refused the file (${response.status}). Open it again.`);
  }
  return {
    async stat() {
      const answer = (await request('HEAD', {})).headers;
      return {
        size: Number(answer.get(FILE_HEADERS.size)),
        modifiedMs: Number(answer.get(FILE_HEADERS.modifiedMs)),
        identity: answer.get(FILE_HEADERS.id) ?? undefined,
      };
    },
    async stream(from, to) {
      const { ok, body, headers: answer } = await request('GET', { range: `bytes=${from}-${to - 1}` });
      return ok && body ? { body, length: Number(answer.get('content-length')) } : undefined;
    },
  };
}

function rangesOf(address: ByteAddress): Ranges {
  switch (address.kind) {
    case 'blob':
      return blobRanges(() => Promise.resolve(address.blob));
    case 'handle':
      // A `File` is a snapshot, and unreadable once the file has changed.
      return blobRanges(() => address.handle.getFile());
    case 'url':
      return urlRanges(address.url, address.headers);
    case 'path':
      throw new Error(`A browser reaches ${address.path} only through the helper. Start it with \`inquest\`.`);
  }
}

const STALL_MS = 1000;
const PIECE_BYTES = 2 * MIB;

const spareRooms: ArrayBuffer[] = [];

function readerOf(
  body: ReadableStream<Uint8Array>,
): ReadableStreamBYOBReader | ReadableStreamDefaultReader<Uint8Array> {
  try {
    return body.getReader({ mode: 'byob' });
  } catch {
    // Safari's streams are not byte streams.
    return body.getReader();
  }
}

/**
 * Reading into a buffer of our own saves allocating one for each piece. In Chromium such a read of a file can stay pending
 * for ever, at its end or seemingly when nothing else refers to its reader. So this stops by count, and a watch refers to
 * the reader and gives up if bytes stop coming all the same.
 */
async function pour(
  body: ReadableStream<Uint8Array>,
  length: number,
  take: (piece: Uint8Array) => boolean,
): Promise<void> {
  const reader = readerOf(body);
  let [room, left, leftBefore] = [spareRooms.pop() ?? new ArrayBuffer(PIECE_BYTES), length, -1];
  const giveUp = (): void => void reader.cancel().catch(() => undefined);
  const watch = setInterval(() => {
    if (left === leftBefore) giveUp();
    leftBefore = left;
  }, STALL_MS);
  try {
    while (left > 0) {
      const { done, value } = await reader.read(new Uint8Array(room, 0, Math.min(left, PIECE_BYTES)));
      if (done || !take(value)) return giveUp();
      left -= value.length;
      if (room.byteLength === 0) room = value.buffer as ArrayBuffer;
    }
    spareRooms.push(room);
  } finally {
    clearInterval(watch);
  }
}

function explained(error: unknown): never {
  if (!(error instanceof DOMException || error instanceof TypeError)) throw error;
  const cause = error.name === 'NotFoundError' ? 'it was moved or deleted' : 'it has changed, or is no longer allowed';
  throw new Error(`The browser cannot read the file: ${cause}. Open it again.`, { cause: error });
}

export interface BrowserSource extends ByteSource {
  /**
   * Says how much of a range the file has, and then hands it over in pieces, each good only during the call, until `take`
   * returns false. Unlike `read`, it may stop short.
   */
  stream(
    from: number,
    to: number,
    begin: (length: number) => void,
    take: (piece: Uint8Array) => boolean,
  ): Promise<void>;
}

const ATTEMPTS = 8;

export function openBrowserBytes(address: ByteAddress): BrowserSource {
  const ranges = rangesOf(address);
  return {
    stat: () => ranges.stat().catch(explained),
    async stream(from, to, begin, take) {
      const range = await ranges.stream(from, to);
      if (!range) return;
      begin(range.length);
      await pour(range.body, range.length, take);
    },
    async read(into, position) {
      for (let attempt = 1; into.length > 0; attempt++) {
        try {
          const range = await ranges.stream(position, position + into.length);
          const bytes = new Uint8Array(await new Response(range?.body).arrayBuffer());
          into.set(bytes);
          return bytes.length;
        } catch (error) {
          // A file that is being written to may change between the snapshot and the read.
          if (address.kind !== 'handle' || attempt === ATTEMPTS) explained(error);
        }
      }
      return 0;
    },
    close() {},
  };
}
