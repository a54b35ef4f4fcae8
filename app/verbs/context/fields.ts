import type { FieldInfo, Log, QueryOptions } from '../../log/log.ts';
import { shortened } from '../outputs.ts';
import type { Result } from '../verb.ts';
import { tokensOf, withinTokens } from './tokens.ts';

const EXAMPLE_CHARS = 40;
/** A field with so few values is worth showing in full. */
const FEW_VALUES = 8;
/** Kept for the bare names of the fields that cannot be described. */
const NAMES_SHARE = 0.3;

/** Each field's type and examples, commonest fields first. */
export async function describeFields(log: Log, tokens: number, query: QueryOptions): Promise<Result> {
  const all = (await log.fields({ ...query, partial: true })).toSorted((a, b) => b.share - a.share);
  const entries = all.map((field) => [field.name, describeField(field)]);
  const fitsAll = withinTokens(entries, tokens).length === all.length;
  const detailed = fitsAll ? entries : withinTokens(entries, tokens * (1 - NAMES_SHARE));
  const names = all.slice(detailed.length).map(({ name }) => name);
  const named = withinTokens(names, tokens - tokensOf(detailed));
  const unlisted = names.length - named.length;
  return {
    fields: Object.fromEntries(detailed),
    otherFields: named.length > 0 ? named : undefined,
    unlistedFields: unlisted > 0 ? `${unlisted} more; read shows all of a record's` : undefined,
  };
}

function describeField({ type, share, distinct, examples }: FieldInfo): string {
  if (type === 'time') return type;
  const all = examples
    .slice(0, distinct <= FEW_VALUES ? FEW_VALUES : 2)
    .map((value) => shortened(String(value), EXAMPLE_CHARS));
  // One long value says what the others are like.
  const shown = all.some(({ length }) => length > EXAMPLE_CHARS) ? all.slice(0, 1) : all;
  const rarity = share < 0.95 ? ` in ${share < 0.01 ? '<1' : Math.round(share * 100)}%` : '';
  return `${type}${rarity}: ${shown.join(' | ')}${shown.length < distinct ? ' …' : ''}`;
}
