import { request as plainRequest, type IncomingMessage } from 'node:http';
import { request as secureRequest } from 'node:https';
import { Readable } from 'node:stream';
import { RELAY_HEADERS, relayPurpose } from '../../protocol/extras.ts';
import { Failure } from '../../protocol/failure.ts';
import { check } from '../../protocol/messages.ts';
import { errorCode } from '../files/disk.ts';
import { forbiddenByPolicy, readPolicy } from '../install/policy.ts';
import { ANTHROPIC_ORIGIN, apiUrl, type Secret, type Secrets } from './secrets.ts';

const API_CALLS = [/^POST \/v1\/messages(\/count_tokens)?$/, /^GET \/v1\/models(\/[\w.-]+)?$/];

/** An index comes first and is one segment, so that `/logs/_doc/_search`, which would write, is not a search. */
const INDEX = '/(?:_all|[^/_][^/]*)';
const CLUSTER_CALLS = [
  'GET /',
  'GET /_cluster/health',
  'GET /(?:_cat/indices|_cat/aliases|_resolve/index|_data_stream)(?:/[^/]+)?',
  `GET (?:${INDEX})?/_mapping`,
  `GET ${INDEX}/_doc/[^/]+`,
  `(?:GET|POST) (?:${INDEX})?/_(?:search|msearch|count|field_caps|mget|search_shards)`,
  `POST ${INDEX}/(?:_pit|_search/point_in_time)`,
  'DELETE /(?:_pit|_search/point_in_time)',
].map((pattern) => new RegExp(`^${pattern}$`));

const MAX_PREFIX_PARTS = 8;

const SENT_HEADERS = /^(accept|content-type|anthropic-version|anthropic-beta|x-opaque-id)$/;
const RETURNED_HEADERS = /^(content-type|retry-after(-ms)?|request-id|anthropic-ratelimit-.*|x-elastic-product)$/;

/** Each way to read a path as a prefix and then a listed call, shortest prefix first. */
function prefixesOf(method: string, path: string, calls: RegExp[]): string[] {
  // A proxy in front of the server may decode a slash, and so reach another path.
  if (/%2f|%5c|%5f/i.test(path)) return [];
  const prefixes = [...path.matchAll(/\//g)].slice(0, MAX_PREFIX_PARTS + 1).map(({ index }) => path.slice(0, index));
  return prefixes.filter(
    (prefix) => !prefix.includes('/_') && calls.some((call) => call.test(`${method} ${path.slice(prefix.length)}`)),
  );
}

async function destination(secrets: Secrets, { method, headers }: Request): Promise<{ url: URL; secret: Secret }> {
  const purpose = check(relayPurpose, headers.get(RELAY_HEADERS.purpose), 'purpose');
  const to = new URL(headers.get(RELAY_HEADERS.to) ?? '');
  const prefixes = prefixesOf(method, to.pathname, purpose === 'cluster' ? CLUSTER_CALLS : API_CALLS);
  const unlisted = new Failure(
    'forbidden',
    `${method} ${to.origin}${to.pathname} is not a request that Inquest passes on.`,
  );
  if (prefixes.length === 0) throw unlisted;
  if (purpose === 'cluster') {
    for (const prefix of prefixes) {
      const secret = await secrets.find(new URL(`${to.origin}${prefix}/`));
      if (secret) return { url: new URL(to.origin + to.pathname + to.search), secret };
    }
    if (await secrets.find(new URL(to.origin))) throw unlisted;
    throw new Failure('notGranted', `${to.origin}${prefixes[0]} is not connected. Connect to the cluster first.`);
  }

  if (prefixes[0] !== '' || to.origin !== ANTHROPIC_ORIGIN) throw unlisted;
  const policy = readPolicy();
  if (purpose === 'review' && !policy.remoteReview) throw forbiddenByPolicy('remote review', policy);
  const secret = await secrets.find('apiKey');
  if (secret) return { url: new URL(apiUrl().href.replace(/\/$/, '') + to.pathname + to.search), secret };
  throw new Failure('notGranted', 'There is no API key. Add one in the settings, or set INQUEST_API_KEY.');
}

/** Passes a request on with its origin's secret. Node's `fetch` is not used because it takes no CA. */
export async function relay(secrets: Secrets, request: Request): Promise<Response> {
  const { url, secret } = await destination(secrets, request);
  const headers = Object.fromEntries([...request.headers].filter(([name]) => SENT_HEADERS.test(name)));
  if (secret.authorization) headers.authorization = secret.authorization;
  const body = Buffer.from(await request.arrayBuffer());
  if (body.length) headers['content-length'] = String(body.length);

  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    const send = url.protocol === 'https:' ? secureRequest : plainRequest;
    // Closing the connection is how a cluster learns that a search was cancelled.
    const options = { method: request.method, headers, ca: secret.ca || undefined, signal: request.signal };
    send(url, options, resolve).on('error', reject).end(body);
  }).catch((error: Error) => {
    const step = /CERT|UNABLE_TO_VERIFY/.test(errorCode(error) ?? '')
      ? 'If it has a CA of its own, give its certificate.'
      : 'Check the address and the network.';
    throw new Failure('failed', `${url.origin} could not be reached: ${error.message || errorCode(error)}. ${step}`);
  });

  const status = answer.statusCode ?? 502;
  if (status >= 300 && status < 400) {
    answer.destroy();
    throw new Failure('forbidden', `${url.origin} answered with a redirect, which is never followed. Use its address.`);
  }
  const returned = Object.entries(answer.headers).filter(([name]) => RETURNED_HEADERS.test(name));
  const stream = status === 204 ? void answer.resume() : (Readable.toWeb(answer) as ReadableStream<Uint8Array>);
  return new Response(stream, { status, headers: returned.map(([name, value]) => [name, String(value)]) });
}
