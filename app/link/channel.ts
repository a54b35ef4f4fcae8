import { Failure } from '../../protocol/failure.ts';
import {
  check,
  events,
  helperFrame,
  requests,
  type EventName,
  type Method,
  type Params,
  type Receiver,
  type Result,
  type Transport,
} from '../../protocol/messages.ts';
import { MAX_MESSAGE_BYTES } from '../../protocol/version.ts';

export type Connect = (receiver: Receiver) => Transport;
export type Request = <M extends Method>(method: M, params: Params<M>) => Promise<Result<M>>;

/** One connection, which matches replies to requests. */
export interface Channel {
  request: Request;
  close(): void;
  closed: Promise<void>;
}

export const helperAway = (): Failure =>
  new Failure('away', 'The helper is not running. Start it with `inquest` in a terminal.');

function serialise(frame: unknown): string {
  const text = JSON.stringify(frame);
  // A UTF-16 unit takes three bytes at most, so most messages need no encoding to be measured.
  if (text.length * 3 > MAX_MESSAGE_BYTES && new TextEncoder().encode(text).length > MAX_MESSAGE_BYTES) {
    throw new Failure('tooLarge', `A message to the helper is limited to ${MAX_MESSAGE_BYTES / 2 ** 20} MiB.`);
  }
  return text;
}

export function openChannel(connect: Connect, onEvent: (name: EventName, data: unknown) => void): Channel {
  const waiting = new Map<number, { resolve(result: unknown): void; reject(failure: Failure): void }>();
  let lastId = 0;
  let open = true;
  let onClosed: () => void;
  const closed = new Promise<void>((resolve) => (onClosed = resolve));

  const transport = connect({
    onMessage(text) {
      const frame = check(helperFrame, JSON.parse(text), 'message');
      if (frame.type === 'event') return onEvent(frame.name, check(events[frame.name], frame.data, frame.name));
      const caller = waiting.get(frame.id);
      waiting.delete(frame.id);
      if (frame.type === 'reply') caller?.resolve(frame.result);
      else caller?.reject(new Failure(frame.failure.code, frame.failure.message));
    },
    onClose() {
      open = false;
      for (const caller of waiting.values()) caller.reject(helperAway());
      waiting.clear();
      onClosed();
    },
  });

  async function request<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    if (!open) throw helperAway();
    const id = ++lastId;
    const text = serialise({ id, method, params: check(requests[method].params, params, method) });
    const result = await new Promise((resolve, reject) => {
      waiting.set(id, { resolve, reject });
      transport.send(text);
    });
    return check(requests[method].result, result, `reply to ${method}`) as Result<M>;
  }

  return { request, close: () => transport.close(), closed };
}
