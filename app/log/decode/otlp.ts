import { z } from 'zod';
import type { TextStep } from './rewrite.ts';

const attributes = z.array(z.object({ key: z.string(), value: z.unknown().optional() })).default([]);
const logRecord = z.looseObject({ attributes, body: z.unknown().optional() });
const scopeLogs = z.object({
  scope: z.looseObject({ attributes }).optional(),
  logRecords: z.array(logRecord).default([]),
});
const batch = z.object({
  resourceLogs: z.array(
    z.object({ resource: z.object({ attributes }).optional(), scopeLogs: z.array(scopeLogs).default([]) }),
  ),
});

const BATCH_START = /(?=\{\s*"resourceLogs"\s*:)/;
const MAX_BATCH_CHARS = 256 * 1024 * 1024;

/**
 * Writes OpenTelemetry's batches as one JSON line for each log record, with its resource and scope, which a batch
 * states only once. Anything else passes through.
 */
export function otlpStep(): TextStep {
  let held = '';
  return (part, caughtUp) => {
    const batches = (held + part).split(BATCH_START);
    held = caughtUp || batches.at(-1)!.length > MAX_BATCH_CHARS ? '' : batches.pop()!;
    return batches.map(convert).join('');
  };
}

/** A batch, which lines of something else may follow. */
function convert(text: string): string {
  const lineEnd = text.indexOf('\n') + 1;
  const whole = recordLines(text);
  if (whole !== undefined) return whole;
  const first = recordLines(text.slice(0, lineEnd));
  return first === undefined ? text : first + text.slice(lineEnd);
}

function recordLines(text: string): string | undefined {
  try {
    // A time in nanoseconds is too large for a double.
    const { resourceLogs } = batch.parse(JSON.parse(text.replace(/(?<!\\)(UnixNano"\s*:\s*)(\d+)/g, '$1"$2"')));
    return resourceLogs
      .flatMap(({ resource, scopeLogs }) =>
        scopeLogs.flatMap(({ scope, logRecords }) =>
          logRecords.map((record) => ({
            ...record,
            // Some exporters write an enumeration's name instead of its number.
            ...(typeof record.severityNumber === 'string' && {
              severityNumber: record.severityNumber.replace('SEVERITY_NUMBER_', ''),
            }),
            body: plain(record.body),
            attributes: byKey(record.attributes),
            resource: byKey(resource?.attributes),
            scope: scope && { ...scope, attributes: byKey(scope.attributes) },
          })),
        ),
      )
      .map((record) => `${JSON.stringify(record)}\n`)
      .join('');
  } catch {
    return undefined;
  }
}

function byKey(pairs: z.infer<typeof attributes> = []): object | undefined {
  return pairs.length > 0 ? Object.fromEntries(pairs.map(({ key, value }) => [key, plain(value)])) : undefined;
}

/** `{"intValue": "3"}` as `3`. */
function plain(wrapped: unknown): unknown {
  if (typeof wrapped !== 'object' || wrapped === null) return wrapped;
  const [kind, value] = Object.entries(wrapped)[0] ?? [];
  if (kind === 'intValue') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (kind === 'arrayValue') return z.array(z.unknown()).default([]).parse(value.values).map(plain);
  return kind === 'kvlistValue' ? byKey(attributes.parse(value.values)) : value;
}
