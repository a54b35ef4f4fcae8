// Clients send requests; the helper sends one reply to each, and events. Both sides check both directions.
import * as z from 'zod';
import { claudeEvents, claudeRequests } from './claude.ts';
import { extraEvents, extraRequests } from './extras.ts';
import { failureBody } from './failure-body.ts';
import { Failure } from './failure.ts';
import { fileRequests } from './files.ts';
import { pairingRequests } from './pairing.ts';

export const SOCKET_ROUTE = '/socket';

export const requests = { ...pairingRequests, ...fileRequests, ...claudeRequests, ...extraRequests };
export const events = { ...claudeEvents, ...extraEvents };

export type Method = keyof typeof requests;
export type Params<M extends Method> = z.infer<(typeof requests)[M]['params']>;
export type Result<M extends Method> = z.infer<(typeof requests)[M]['result']>;
export type EventName = keyof typeof events;
export type EventData<E extends EventName> = z.infer<(typeof events)[E]>;

export const clientFrame = z.strictObject({
  id: z.int(),
  method: z.keyof(z.object(requests)),
  params: z.unknown(),
});

export const helperFrame = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('reply'), id: z.int(), result: z.unknown() }),
  z.strictObject({ type: z.literal('failure'), id: z.int(), failure: failureBody }),
  z.strictObject({ type: z.literal('event'), name: z.keyof(z.object(events)), data: z.unknown() }),
]);
export type HelperFrame = z.infer<typeof helperFrame>;

/** One end of a connection. It only moves text, in order. */
export interface Transport {
  send(text: string): void;
  close(): void;
}

export interface Receiver {
  onMessage(text: string): void;
  /** Called once, also when the connection could not be made. */
  onClose(): void;
}

/** A helper in the same process, as scripted mode has it: no port, and no pairing. */
export interface LocalHelper {
  connect(receiver: Receiver): Transport;
  fetch(route: string, init?: RequestInit): Promise<Response>;
  /** Ends every process that it started. */
  close(): Promise<void>;
}

export function check<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.infer<Schema> {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Failure('invalid', `Invalid ${what}: ${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
