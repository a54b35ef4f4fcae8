import { allOf, type Filter } from '../../log/filter/filter.ts';
import type { Log, QueryOptions } from '../../log/log.ts';

/** Says how many matching records have the field as something that figures leave out, such as `n/a`, if any do. */
export async function notNumbersIn(
  log: Log,
  { filter, field, measured }: { filter: Filter; field: string; measured: number },
  options: QueryOptions,
): Promise<string | undefined> {
  const leftOut = (await log.count({ filter: allOf(filter, { kind: 'exists', field }) }, options)) - measured;
  if (leftOut <= 0) return undefined;
  return `The figures leave out ${leftOut} of ${leftOut + measured} values of "${field}", which are not numbers.`;
}
