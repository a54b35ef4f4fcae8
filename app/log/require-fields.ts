import { anyMatch } from './filter/look-up.ts';
import { noSuchField } from './filter/mistake.ts';
import type { Log, QueryOptions } from './log.ts';
import { BUILT_IN_FIELDS } from './record.ts';

/** Rejects, suggesting the nearest name, when no record has one of these fields. */
export async function requireFields(log: Log, names: string[], options: QueryOptions = {}): Promise<void> {
  const builtIn: readonly string[] = BUILT_IN_FIELDS;
  for (const field of names.filter((name) => !builtIn.includes(name))) {
    if (await anyMatch(log, { kind: 'exists', field }, options)) continue;
    // A field that is null in every record is there all the same.
    const known = (await log.fields(options)).map(({ name }) => name);
    if (!known.includes(field)) throw new Error(noSuchField(field, [...new Set([...known, ...builtIn])]));
  }
}
