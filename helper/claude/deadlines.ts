import * as z from 'zod';

const atMost = (ms: number): z.ZodDefault<z.ZodNumber> => z.number().positive().max(ms).default(ms);

/** The helper keeps these because a frozen tab runs no timers. `INQUEST_DEADLINES`, in JSON, can only shorten them. */
export const DEADLINES = z
  .strictObject({
    startMs: atMost(90_000),
    approvalMs: atMost(120_000),
    stopAckMs: atMost(5000),
    stopEndMs: atMost(15_000),
    lostWindowMs: atMost(60_000),
  })
  .parse(JSON.parse(process.env.INQUEST_DEADLINES || '{}'));
