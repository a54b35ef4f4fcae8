import { FILE_HEADERS } from '../../../protocol/files.ts';
import type { ByteSource, ByteStat } from '../../log/bytes.ts';
import type { ByteAddress } from '../../log/source.ts';

/** A file that can be streamed from any position. */
export interface Ranges {
  stat(): Promise<ByteStat>;
  /** Undefined when the range starts past the end. */
  stream(from: number, to: number): Promise<ReadableStream<Uint8Array> | undefined>;
}

function blobRanges(current: () => Promise<Blob>): Ranges {
  return {
    async stat() {
      const blob = await current();
      return { size: blob.size, modifiedMs: blob instanceof File ? blob.lastModified : undefined };
    },
    async stream(from, to) {
      const part = (await current()).slice(from, to);
      return part.size > 0 ? part.stream() : undefined;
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
      const response = await request('GET', { range: `bytes=${from}-${to - 1}` });
      return response.ok ? (response.body ?? undefined) : undefined;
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

function byobReader(stream: ReadableStream<Uint8Array>): ReadableStreamBYOBReader | undefined {
  try {
    return stream.getReader({ mode: 'byob' });
  } catch {
    // Safari's streams are not byte streams.
    return undefined;
  }
}

/**
 * Reading into a buffer of our own saves a copy of every byte. In Chromium such a read of a file can stay pending for
 * ever, seemingly when nothing else refers to its reader. The watch does, and gives up if bytes stop coming all the same.
 * Undefined means that the range has to be read the plain way.
 */
async function readInto(
  reader: ReadableStreamBYOBReader,
  room: ArrayBuffer,
  length: number,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  let [buffer, filled, filledBefore] = [room, 0, -1];
  let watch: ReturnType<typeof setInterval> | undefined;
  const stalled = new Promise<undefined>((resolve) => {
    watch = setInterval(() => {
      if (filled === filledBefore) resolve(void reader.cancel().catch(() => undefined));
      filledBefore = filled;
    }, STALL_MS);
  });
  try {
    while (filled < length) {
      const read = await Promise.race([stalled, reader.read(new Uint8Array(buffer, filled, length - filled))]);
      if (!read || read.done) return undefined;
      [buffer, filled] = [read.value.buffer, filled + read.value.length];
    }
    return new Uint8Array(buffer, 0, filled);
  } finally {
    clearInterval(watch);
  }
}

async function readOnce(
  ranges: Ranges,
  from: number,
  to: number,
  room?: ArrayBuffer,
): Promise<Uint8Array<ArrayBuffer>> {
  let stream = to > from ? await ranges.stream(from, to) : undefined;
  const reader = stream && room && byobReader(stream);
  if (reader) {
    const bytes = await readInto(reader, room, to - from);
    if (bytes) return bytes;
    stream = await ranges.stream(from, to);
  }
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function explained(error: unknown): never {
  if (!(error instanceof DOMException || error instanceof TypeError)) throw error;
  const cause = error.name === 'NotFoundError' ? 'it was moved or deleted' : 'it has changed, or is no longer allowed';
  throw new Error(`The browser cannot read the file: ${cause}. Open it again.`, { cause: error });
}

export interface BrowserSource extends ByteSource {
  /** The bytes of a range, in `room` if one is given, which must be large enough. */
  fetch(from: number, to: number, room?: ArrayBuffer): Promise<Uint8Array<ArrayBuffer>>;
}

const ATTEMPTS = 8;

export function openBrowserBytes(address: ByteAddress): BrowserSource {
  const ranges = rangesOf(address);

  async function fetchRange(from: number, to: number, room?: ArrayBuffer): Promise<Uint8Array<ArrayBuffer>> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await readOnce(ranges, from, to, room);
      } catch (error) {
        // A file that is being written to may change between the snapshot and the read.
        if (address.kind !== 'handle' || attempt === ATTEMPTS) explained(error);
      }
    }
  }

  return {
    stat: () => ranges.stat().catch(explained),
    fetch: fetchRange,
    async read(into, position) {
      const bytes = await fetchRange(position, position + into.length);
      into.set(bytes);
      return bytes.length;
    },
    close() {},
  };
}
