import { Hono } from 'hono';
import { FAILURE_HEADER, describeFailure } from '../../protocol/failure.ts';
import type { FailureCode } from '../../protocol/failure.ts';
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
export const grantedRoutes = ({ grants }: Core): Hono =>
  new Hono()
    .get(BYTES_ROUTE, ({ req }) => serveBytes(grants, req.query('path') ?? '', req.raw))
    .put(BYTES_ROUTE, ({ req }) => createFile(grants, req.query('path') ?? '', req.raw))
    .onError(refusal);
