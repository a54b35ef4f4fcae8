import { describeFailure } from '../protocol/failure.ts';
import {
  check,
  clientFrame,
  events,
  requests,
  type EventData,
  type EventName,
  type HelperFrame,
  type Method,
  type Params,
} from '../protocol/messages.ts';
import type { Receiver, Result, Transport } from '../protocol/messages.ts';

/** Who is at the other end of a connection. */
export interface Caller {
  /** The paired browser, or null in scripted mode. */
  pairingId: string | null;
  pageId: string;
  /** Whether a launch code of this run, or the command line itself, vouches for it. */
  fresh: boolean;
}

export interface Client extends Caller {
  emit<E extends EventName>(name: E, data: EventData<E>): void;
  gone: AbortSignal;
}

type Reply<M extends Method> = Result<M> extends null ? void : Result<M>;

export type Handlers<Methods extends Method> = {
  [M in Methods]: (params: Params<M>, client: Client) => Reply<M> | Promise<Reply<M>>;
};

/** Answers one client's requests. `handlersFor` gives what it may ask at that moment, or throws. */
export function serveConnection(
  transport: Transport,
  caller: Caller,
  handlersFor: (method: Method) => Partial<Handlers<Method>>,
): Receiver {
  const gone = new AbortController();
  const send = (frame: HelperFrame): void => {
    if (!gone.signal.aborted) transport.send(JSON.stringify(frame));
  };
  const client: Client = {
    ...caller,
    emit: (name, data) => send({ type: 'event', name, data: check(events[name], data, name) }),
    gone: gone.signal,
  };

  async function answer(text: string): Promise<void> {
    const { id, method, params } = clientFrame.parse(JSON.parse(text));
    try {
      const handler = handlersFor(method)[method] as ((params: unknown, client: Client) => unknown) | undefined;
      if (!handler) throw new Error(`This helper does not offer ${method}.`);
      const result = (await handler(check(requests[method].params, params, method), client)) ?? null;
      send({ type: 'reply', id, result: check(requests[method].result, result, `reply to ${method}`) });
    } catch (error) {
      send({ type: 'failure', id, failure: describeFailure(error) });
    }
  }

  return {
    // What is not even a request cannot be answered.
    onMessage: (text) => void answer(text).catch(() => transport.close()),
    onClose: () => gone.abort(),
  };
}
