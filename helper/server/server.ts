import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { WebSocketServer, type WebSocket } from 'ws';
import { EXTERNAL_ROUTE, RELAY_ROUTE } from '../../protocol/extras.ts';
import { Failure } from '../../protocol/failure.ts';
import { BYTES_ROUTE } from '../../protocol/files.ts';
import { SOCKET_ROUTE } from '../../protocol/messages.ts';
import { MAX_MESSAGE_BYTES } from '../../protocol/version.ts';
import type { Core } from '../core.ts';
import { distFolder } from '../install/folders.ts';
import { sha256 } from '../install/identity.ts';
import type { Gate } from './gate.ts';
import { grantedRoutes, refusal } from './routes.ts';

const LOOPBACK = '127.0.0.1';
const HEARTBEAT_MS = 15_000;

export const originOf = (port: number): string => new URL(`http://${LOOPBACK}:${port}`).origin;

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "connect-src 'self' data: blob:",
  "worker-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

const SECURITY_HEADERS = new Map([
  ['content-security-policy', CONTENT_SECURITY_POLICY.join('; ')],
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-embedder-policy', 'require-corp'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
  // With `no-referrer`, a browser may send `Origin: null` on our own writes.
  ['referrer-policy', 'same-origin'],
  ['cache-control', 'no-store'],
]);

export async function listen(port: number): Promise<Server> {
  const server = createServer({ requestTimeout: 0 }).listen(port, LOOPBACK);
  await once(server, 'listening');
  return server;
}

function createApp(core: Core, gate: Gate): Hono {
  const fromPairedWindow: MiddlewareHandler = ({ req }, next) => {
    const id = sha256(req.header('authorization')?.replace(/^Bearer /, '') ?? '');
    if (!gate.pairings.has(id)) throw gate.pairings.refusal(id);
    // Browsers leave Origin off a same-origin GET, which is why even a range carries the token.
    if (req.header('origin') || req.method === 'GET' || req.method === 'HEAD') return next();
    throw new Failure('forbidden', 'A write needs an Origin header.');
  };
  return new Hono()
    .use(BYTES_ROUTE, fromPairedWindow)
    .use(RELAY_ROUTE, fromPairedWindow)
    .route('/', grantedRoutes(core))
    .all(EXTERNAL_ROUTE, async ({ req }) => (await core.extras()).external(req.raw))
    .get('*', serveStatic({ root: join(distFolder, 'app') }))
    .onError(refusal);
}

function carry(socket: WebSocket, gate: Gate, origin: string): void {
  const receiver = gate.accept({ send: (text) => socket.send(text), close: () => socket.close() }, origin);
  // A connection through a tunnel can die without closing. Browsers answer pings even for a frozen tab.
  let alive = true;
  const heartbeat = setInterval(() => {
    if (alive) socket.ping();
    else socket.terminate();
    alive = false;
  }, HEARTBEAT_MS);
  socket
    .on('pong', () => (alive = true))
    .on('message', (data: Buffer) => receiver.onMessage(data.toString()))
    .on('error', () => socket.terminate())
    .on('close', () => {
      clearInterval(heartbeat);
      receiver.onClose();
    });
}

/** Answers pages at exactly these origins, to which the caller may add later. */
export function serve(server: Server, core: Core, gate: Gate, origins: string[]): void {
  const respond = getRequestListener(createApp(core, gate).fetch, { overrideGlobalObjects: false });
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const isOurs = ({ headers: { host, origin } }: IncomingMessage): boolean =>
    origins.includes(`http://${host}`) && (origin === undefined || origin === `http://${host}`);

  server.on('request', (request, response) => {
    response.setHeaders(SECURITY_HEADERS);
    if (isOurs(request)) return void respond(request, response);
    response.writeHead(403, { 'content-type': 'text/plain' });
    response.end(`Inquest answers only at ${origins.join(' and ')}. Through an SSH tunnel, see --tunnel-port.\n`);
  });
  server.on('upgrade', (request, socket, head) => {
    const { origin } = request.headers;
    socket.on('error', () => socket.destroy());
    if (!origin || !isOurs(request) || request.url !== SOCKET_ROUTE) socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    else sockets.handleUpgrade(request, socket, head, (opened) => carry(opened, gate, origin));
  });
}
