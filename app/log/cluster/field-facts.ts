// What only the cluster can say about a field, and that decides how a query on it is put.
import { and, type Bucket, type Buckets, exists, not } from './dsl.ts';
import { type Field, fieldsNamed } from './mapping.ts';
import { figure, type Run } from './run.ts';
import { surveyFields } from './sample.ts';

export const FEW_VALUES = 1000;

/** The fields behind a name. Throws for one that records have but the cluster cannot search, lest it match nothing. */
export async function searchable(run: Run, name: string): Promise<Field[]> {
  const fields = fieldsNamed(run.mapping, name);
  const isBuiltIn = name === 'level' || name === 'event';
  const isLogged = async (): Promise<boolean> =>
    name === 'message' || (await surveyFields(run)).some((field) => field.name === name);
  if (fields.length > 0 ? fields[0]!.kind !== 'other' : isBuiltIn || !(await isLogged())) return fields;
  throw new Error(`The cluster does not index "${name}" in a way that can be searched or counted. Use another field.`);
}

/** How many records have a text that its keyword sub-field left out, as it does with long ones. */
export async function tooLong(run: Run, { name, whole }: Field): Promise<number> {
  return whole === undefined || whole === name ? 0 : run.count(and(exists(name), not(exists(whole))));
}

export async function noteTooLong(run: Run, field: Field, consequence: string): Promise<boolean> {
  const count = await tooLong(run, field);
  if (count > 0) {
    run.caveat(
      `Approximate: the cluster keeps "${field.name}" only as words in ${figure(count)} of the log's records, as it does when a text is long. ${consequence}`,
    );
  }
  return count > 0;
}

/** Every value that the field has in the log; undefined when there are more than a few. */
export async function fewValues(run: Run, { whole }: Field): Promise<Bucket[] | undefined> {
  if (whole === undefined) return undefined;
  const buckets = await run.remember('fact', ['values', whole], async () => {
    const aggs = { values: { terms: { field: whole, size: FEW_VALUES + 1, order: { _key: 'asc' } } } };
    const found = (await run.search<{ values: Buckets }>({ aggs })).aggregations.values.buckets;
    return found.length > FEW_VALUES ? false : found;
  });
  return buckets || undefined;
}
