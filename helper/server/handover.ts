// A second `inquest` asks the running helper for a launch URL, over a socket that only their owner can reach.
import { once } from 'node:events';
import { chmodSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import { createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import * as z from 'zod';
import { describeFailure } from '../../protocol/failure.ts';
import { check } from '../../protocol/messages.ts';
import { launch } from '../../protocol/pairing.ts';
import { stateFolder } from '../install/folders.ts';
import { sha256 } from '../install/identity.ts';

/** A longer one is cut short without a word. */
const MAX_SOCKET_PATH_BYTES = 103;

const request = z.strictObject({ launch, tunnelPort: z.int().optional() });
export type LaunchRequest = z.infer<typeof request>;

export function socketPath(port: number): string {
  const name = `inquest-${sha256(stateFolder()).slice(0, 32)}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}-${port}`;
  const usual = join(stateFolder(), `${port}.sock`);
  if (Buffer.byteLength(usual) <= MAX_SOCKET_PATH_BYTES) return usual;
  const folder = join('/tmp', name);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = lstatSync(folder);
  if (uid !== process.getuid?.() || mode & 0o077) throw new Error(`${folder} is not private. Delete it.`);
  return join(folder, `${port}.sock`);
}

/** Call it only while holding the port, which shows that a socket left in the way is dead. */
export async function acceptHandovers(port: number, urlFor: (request: LaunchRequest) => string): Promise<Server> {
  const path = socketPath(port);
  const server = createServer((socket) => {
    createInterface({ input: socket })
      .on('error', () => socket.destroy())
      .once('line', (line) => {
        try {
          socket.end(JSON.stringify({ url: urlFor(check(request, JSON.parse(line), 'request from another version')) }));
        } catch (error) {
          socket.end(JSON.stringify(describeFailure(error)));
        }
      });
  });
  if (process.platform !== 'win32') rmSync(path, { force: true });
  await once(server.listen(path), 'listening');
  if (process.platform !== 'win32') chmodSync(path, 0o600);
  return server;
}
