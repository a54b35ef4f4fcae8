import { once } from 'node:events';
import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import type { FileHandle } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Failure } from '../../protocol/failure.ts';
import { FILE_HEADERS } from '../../protocol/files.ts';
import { explain } from './disk.ts';
import { describeFile } from './grants.ts';
import type { Grants } from './grants.ts';

const CHUNK_BYTES = 2 ** 20;

/** One buffer serves the whole range: a stream would allocate one for each chunk, which takes longer than sending it. */
async function sendRange(handle: FileHandle, start: number, end: number, outgoing: ServerResponse): Promise<void> {
  const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - start));
  // A write to a socket that closes meanwhile may never call back.
  const closed = once(outgoing, 'close');
  for (let position = start; position < end && !outgoing.destroyed;) {
    const { bytesRead } = await handle.read(chunk, 0, Math.min(chunk.length, end - position), position);
    if (bytesRead === 0) throw new Error('The file shrank while it was being read.');
    position += bytesRead;
    await Promise.race([closed, new Promise((sent) => outgoing.write(chunk.subarray(0, bytesRead), sent))]);
  }
  outgoing.end();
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
  if (length === 0 || request.method !== 'GET')
    return handle.close().then(() => new Response(null, { status, headers }));
  if (!outgoing)
    return new Response(Readable.toWeb(handle.createReadStream({ start, end: end - 1 })) as ReadableStream, {
      status,
      headers,
    });
  await sendRange(handle, start, end, outgoing.setHeaders(headers).writeHead(status))
    .catch(() => outgoing.destroy())
    .finally(() => handle.close());
  return RESPONSE_ALREADY_SENT;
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
