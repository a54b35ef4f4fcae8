import type { Log, QueryOptions } from '../log.ts';
import { BUILT_IN_FIELDS } from '../record.ts';
import type { Filter } from './filter.ts';
import { noSuchField } from './mistake.ts';

/** Whether some record matches. It looks no further than the first that does. */
export async function anyMatch(log: Log, filter: Filter, options: QueryOptions): Promise<boolean> {
  const found = async (partial?: boolean): Promise<boolean> => {
    const query = { filter, offset: 0, limit: 1, maxTextBytes: 1, uncounted: true };
    return (await log.page(query, { ...options, partial })).records.length > 0;
  };
  // What has been read so far mostly tells, and the caller's next question can then be answered while the rest is read.
  const isLoading = log.state.get().phase === 'loading';
  return (!options.partial && isLoading && (await found(true))) || found(options.partial);
}

/** Says that the log has no such field, and which of its own was probably meant. */
export async function unknownField(log: Log, typed: string, options: QueryOptions): Promise<string> {
  const known = (await log.fields(options)).map(({ name }) => name);
  return noSuchField(
    typed,
    [...new Set([...known, ...BUILT_IN_FIELDS])].filter((name) => name !== typed),
  );
}
