import { isoOrNull } from '../../log/iso-or-null.ts';
import type { FieldInfo, Log } from '../../log/log.ts';
import type { OpenedLog } from '../../workspace/log-slot.ts';
import { shortened } from '../outputs.ts';
import { type Result, type VerbContext, withinBudget } from '../verb.ts';

const WAIT_MS = 4000;
/** Of a result's budget. The first call must be cheap, whatever the log. */
const DETAILS_SHARE = 0.055;
const NAMES_SHARE = 0.025;
const LISTED_FILES = 20;
const EXAMPLE_CHARS = 40;
/** A field with so few values is worth showing in full. */
const FEW_VALUES = 8;

/** Waits for a log to be read, but only for so long that a caller is not left wondering. */
export async function briefly(reading: Promise<unknown>): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waited = new Promise((resolve) => (timer = setTimeout(resolve, WAIT_MS)));
  await Promise.race([reading, waited]).finally(() => clearTimeout(timer));
}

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
        ? `${Math.floor((100 * readBytes) / Math.max(1, totalBytes))}% read, so these figures will grow; other verbs wait for the rest`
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
export async function describeFields(log: Log, { query, budgetChars }: VerbContext): Promise<Result> {
  const all = (await log.fields({ ...query, partial: true })).toSorted((a, b) => b.share - a.share);
  const detailed = withinBudget(
    all.map((field) => [field.name, describeField(field)]),
    budgetChars * DETAILS_SHARE,
  );
  const named = withinBudget(
    all.slice(detailed.length).map(({ name }) => name),
    budgetChars * NAMES_SHARE,
  );
  const unlisted = all.length - detailed.length - named.length;
  return {
    fields: Object.fromEntries(detailed),
    otherFields: named.length > 0 ? named : undefined,
    unlistedFields: unlisted > 0 ? `${unlisted} more; read shows all of a record's` : undefined,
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
