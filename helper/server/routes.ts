import type { HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { RELAY_ROUTE } from '../../protocol/extras.ts';
import { FAILURE_HEADER, describeFailure, type FailureCode } from '../../protocol/failure.ts';
import { BYTES_ROUTE } from '../../protocol/files.ts';
import type { Core } from '../core.ts';
import { createFile, serveBytes } from '../files/bytes.ts';

const STATUS: Partial<Record<FailureCode, number>> = {
  invalid: 400,
  unpaired: 401,
  missing: 404,
  exists: 409,
  failed: 500,
};

export function refusal(error: unknown): Response {
  const failure = describeFailure(error);
  return Response.json(failure, { status: STATUS[failure.code] ?? 403, headers: { [FAILURE_HEADER]: failure.code } });
}

/** The routes of a client that has been let in. */
export const grantedRoutes = (core: Core): Hono =>
  new Hono()
    .get(BYTES_ROUTE, ({ req, env }) =>
      serveBytes(core.grants, req.query('path') ?? '', req.raw, (env as HttpBindings | undefined)?.outgoing),
    )
    .put(BYTES_ROUTE, ({ req }) => createFile(core.grants, req.query('path') ?? '', req.raw))
    .all(RELAY_ROUTE, async ({ req }) => (await core.extras()).relay(req.raw))
    .onError(refusal);
