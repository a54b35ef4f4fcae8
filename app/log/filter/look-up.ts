import type { Log, QueryOptions } from '../log.ts';
import { BUILT_IN_FIELDS } from '../record.ts';
import type { Filter } from './filter.ts';
import { noSuchField } from './mistake.ts';

/** Whether some record matches. It looks no further than the first that does. */
export async function anyMatch(log: Log, filter: Filter, options: QueryOptions): Promise<boolean> {
  const { records } = await log.page({ filter, offset: 0, limit: 1, maxTextBytes: 1, uncounted: true }, options);
  return records.length > 0;
}

/** Says that the log has no such field, and which of its own was probably meant. */
export async function unknownField(log: Log, typed: string, options: QueryOptions): Promise<string> {
  const known = (await log.fields(options)).map(({ name }) => name);
  return noSuchField(
    typed,
    [...new Set([...known, ...BUILT_IN_FIELDS])].filter((name) => name !== typed),
  );
}
