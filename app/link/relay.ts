import { RELAY_HEADERS, RELAY_ROUTE, type RelayPurpose } from '../../protocol/extras.ts';
import type { Link } from './link.ts';

/**
 * A `fetch` that goes through the helper, which attaches the saved secret: to `https://api.anthropic.com` for `review`
 * and `assistant`, or to a cluster that the user connected. Answers stream, and aborting closes the connection.
 */
export function relayFetch(link: Link, purpose: RelayPurpose): typeof fetch {
  return async (input, init) => {
    const request = new Request(input, init);
    const headers = new Headers(request.headers);
    headers.set(RELAY_HEADERS.to, request.url);
    headers.set(RELAY_HEADERS.purpose, purpose);
    const body = await request.text();
    return link.fetch(RELAY_ROUTE, {
      method: request.method,
      headers,
      body: body || undefined,
      signal: init?.signal ?? request.signal,
    });
  };
}
