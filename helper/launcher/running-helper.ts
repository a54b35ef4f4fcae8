// The other end of `server/handover.ts`.
import { once } from 'node:events';
import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import * as z from 'zod';
import { socketPath, type LaunchRequest } from '../server/handover.ts';

const ANSWER_TIMEOUT_MS = 10_000;

const reply = z.union([z.object({ url: z.url() }), z.object({ message: z.string() })]);

/** Whether a helper of this user's holds the port. */
export async function helperRuns(port: number): Promise<boolean> {
  const socket = connect(socketPath(port));
  const reached = await once(socket, 'connect').then(Boolean, () => false);
  socket.destroy();
  return reached;
}

export async function handOver(port: number, wanted: LaunchRequest): Promise<string> {
  const socket = connect(socketPath(port)).setTimeout(ANSWER_TIMEOUT_MS, () => {
    socket.destroy(new Error(`The helper on port ${port} does not answer. Stop it, and run this again.`));
  });
  socket.write(`${JSON.stringify(wanted)}\n`);
  const answer = reply.parse(await json(socket));
  if ('url' in answer) return answer.url;
  throw new Error(answer.message);
}
