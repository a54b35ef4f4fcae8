import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import type { FileHandle } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { dirname } from 'node:path';
import { Failure } from '../../protocol/failure.ts';
import { FILE_HEADERS } from '../../protocol/files.ts';
import { explain } from './disk.ts';
import { describeFile } from './grants.ts';
import type { Grants } from './grants.ts';

const CHUNK_BYTES = 2 ** 20;
const MOST_LENT = 8;

const spareChunks: Buffer[] = [];

/**
 * Gives the buffers for one response. Collecting a new one for every chunk would take more time than sending it, so the
 * first few are used again once the whole response has left through its socket.
 */
function chunksFor(outgoing: ServerResponse | undefined): () => Buffer {
  const lent: Buffer[] = [];
  outgoing?.once('finish', () => spareChunks.push(...lent));
  return () => {
    const chunk = spareChunks.pop() ?? Buffer.allocUnsafe(CHUNK_BYTES);
    if (lent.length < MOST_LENT) lent.push(chunk);
    return chunk;
  };
}

/** Node's own adapter from a file stream copies every chunk, which halves the speed of a long range. */
function streamRange(
  handle: FileHandle,
  start: number,
  end: number,
  nextChunk: () => Buffer,
): ReadableStream<Uint8Array> {
  let position = start;
  return new ReadableStream({
    async pull(controller) {
      try {
        const chunk = nextChunk();
        const { bytesRead } = await handle.read(chunk, 0, Math.min(chunk.length, end - position), position);
        if (bytesRead === 0) throw new Error('The file shrank while it was being read.');
        position += bytesRead;
        controller.enqueue(chunk.subarray(0, bytesRead));
        if (position < end) return;
        controller.close();
      } catch (error) {
        controller.error(error);
      }
      await handle.close();
    },
    cancel: () => handle.close(),
  });
}

/** `outgoing` is absent for a client in this process. */
export async function serveBytes(
  grants: Grants,
  path: string,
  request: Request,
  outgoing?: ServerResponse,
): Promise<Response> {
  const range = request.headers.get('range');
  const [valid, first, last] = /^bytes=(\d+)-(\d*)$/.exec(range ?? 'bytes=0-') ?? [];
  if (!valid) throw new Failure('invalid', 'Ask for one range, as bytes=FIRST-LAST or bytes=FIRST-.');

  const { handle, stats } = await grants.open(path);
  const size = Number(stats.size);
  const start = Number(first);
  const end = Math.min(size, last ? Number(last) + 1 : size);
  const length = Math.max(0, end - start);
  const headers = new Headers({
    'content-type': 'application/octet-stream',
    'content-length': String(length),
    [FILE_HEADERS.size]: String(size),
    [FILE_HEADERS.id]: `${stats.dev}:${stats.ino}`,
    [FILE_HEADERS.modifiedMs]: String(stats.mtimeMs),
  });
  if (range) headers.set('content-range', `bytes ${length ? `${start}-${end - 1}` : '*'}/${size}`);
  const status = !range ? 200 : length ? 206 : 416;
  if (length && request.method === 'GET')
    return new Response(streamRange(handle, start, end, chunksFor(outgoing)), { status, headers });
  await handle.close();
  return new Response(null, { status, headers });
}

export async function createFile(grants: Grants, named: string, request: Request): Promise<Response> {
  const path = grants.creatable(named);
  let handle: FileHandle | undefined;
  try {
    await mkdir(dirname(path), { recursive: true });
    handle = await open(path, 'wx');
    await writeFile(handle, request.body ?? '');
    return Response.json(describeFile(path, await handle.stat()), { status: 201 });
  } catch (error) {
    if (handle) await rm(path, { force: true });
    throw explain(error, path);
  } finally {
    await handle?.close();
  }
}
