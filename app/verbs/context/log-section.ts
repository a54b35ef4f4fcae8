import { isoOrNull } from '../../log/iso-or-null.ts';
import type { FieldInfo, Log } from '../../log/log.ts';
import type { OpenedLog } from '../../workspace/log-slot.ts';
import { shortened } from '../outputs.ts';
import type { Result, VerbContext } from '../verb.ts';

const DETAILED_FIELDS = 30;
const NAMED_FIELDS = 150;
const LISTED_FILES = 20;
const EXAMPLE_CHARS = 40;
/** A field with so few values is worth showing in full. */
const FEW_VALUES = 8;

/** What a log is, without waiting for the rest of it. */
export function describeLog({ log, name }: OpenedLog): Result {
  const { phase, error, format, records, levels, firstMs, lastMs, files, readBytes, totalBytes, following, notices } =
    log.state.get();
  const zones = [...new Set(files.flatMap(({ assumedZone }) => assumedZone ?? []))];
  return {
    name,
    format,
    records,
    levels,
    firstTime: isoOrNull(firstMs),
    lastTime: isoOrNull(lastMs),
    loading:
      phase === 'loading'
        ? `${Math.floor((100 * readBytes) / Math.max(1, totalBytes))}% read; queries wait for the rest`
        : undefined,
    error,
    following: following || undefined,
    assumedZone: zones.join(', ') || undefined,
    files:
      files.length > 1
        ? files.slice(0, LISTED_FILES).map((file) => `${file.name} (${file.format}, ${file.records})`)
        : undefined,
    moreFiles: files.length > LISTED_FILES ? `${files.length - LISTED_FILES}; aggregate by file lists them` : undefined,
    warnings: notices.length > 0 ? notices : undefined,
  };
}

/** Each field's type and examples, commonest fields first. */
export async function describeFields(log: Log, { query }: VerbContext): Promise<Result> {
  const all = (await log.fields({ ...query, partial: true })).toSorted((a, b) => b.share - a.share);
  const others = all.slice(DETAILED_FIELDS, NAMED_FIELDS).map(({ name }) => name);
  return {
    fields: Object.fromEntries(all.slice(0, DETAILED_FIELDS).map((field) => [field.name, describeField(field)])),
    otherFields: others.length > 0 ? others : undefined,
    unlistedFields: all.length > NAMED_FIELDS ? all.length - NAMED_FIELDS : undefined,
  };
}

function describeField({ type, share, distinct, examples }: FieldInfo): string {
  if (type === 'time') return type;
  const shown = examples
    .slice(0, distinct <= FEW_VALUES ? FEW_VALUES : 2)
    .map((value) => shortened(String(value), EXAMPLE_CHARS));
  const rarity = share < 0.95 ? ` in ${share < 0.01 ? '<1' : Math.round(share * 100)}%` : '';
  return `${type}${rarity}: ${shown.join(' | ')}${shown.length < distinct ? ' …' : ''}`;
}
