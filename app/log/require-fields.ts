import { noSuchField } from './filter/mistake.ts';
import type { Log, QueryOptions } from './log.ts';
import { BUILT_IN_FIELDS } from './record.ts';

/** Rejects, suggesting the nearest name, when no record has one of these fields. */
export async function requireFields(log: Log, names: string[], options?: QueryOptions): Promise<void> {
  const builtIn: readonly string[] = BUILT_IN_FIELDS;
  for (const field of names.filter((name) => !builtIn.includes(name))) {
    const known = [...(await log.fields(options)).map(({ name }) => name), ...builtIn];
    if (known.includes(field) || (await log.count({ filter: { kind: 'exists', field } }, options)) > 0) continue;
    throw new Error(noSuchField(field, [...new Set(known)]));
  }
}
