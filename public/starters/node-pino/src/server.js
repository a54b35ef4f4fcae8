import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import pino from 'pino';
import { resolve, shorten } from './links.js';

const logger = pino(pino.destination({ dest: 'logs/app.log', mkdir: true }));
const port = Number(process.env.PORT ?? 3000);

async function route(request, response, log) {
  if (request.method === 'POST' && request.url === '/links') {
    const code = shorten(await text(request));
    log.info({ code }, 'link created');
    return response.writeHead(201).end(`/${code}\n`);
  }
  const target = resolve(request.url.slice(1));
  if (target) return response.writeHead(302, { location: target }).end();
  log.warn({ path: request.url }, 'unknown link');
  return response.writeHead(404).end();
}

createServer(async (request, response) => {
  const started = performance.now();
  const log = logger.child({ request_id: randomUUID().slice(0, 8) });
  try {
    await route(request, response, log);
  } catch (err) {
    log.error({ err }, 'request failed');
    response.writeHead(500).end();
  }
  const latency_ms = Number((performance.now() - started).toFixed(2));
  log.info({ method: request.method, path: request.url, status: response.statusCode, latency_ms }, 'request done');
}).listen(port, '127.0.0.1', () => logger.info({ port }, 'listening'));
