import { isoOrNull } from '../../log/iso-or-null.ts';
import type { OpenedLog } from '../../workspace/log-slot.ts';
import type { Result } from '../verb.ts';
import { withinTokens } from './tokens.ts';

const WAIT_MS = 4000;
/** The first call must be cheap, whatever the log. */
export const OVERVIEW_TOKENS = 1400;

/** Waits for a log to be read, but only for so long that a caller is not left wondering. */
export async function briefly(reading: Promise<unknown>): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waited = new Promise((resolve) => (timer = setTimeout(resolve, WAIT_MS)));
  await Promise.race([reading, waited]).finally(() => clearTimeout(timer));
}

/** What a log is, without waiting for the rest of it. */
export function describeLog({ log, name }: OpenedLog, tokens = OVERVIEW_TOKENS): Result {
  const { phase, error, format, records, levels, firstMs, lastMs, files, readBytes, totalBytes, following, notices } =
    log.state.get();
  const zones = [...new Set(files.flatMap(({ assumedZone }) => assumedZone ?? []))];
  const named = files.length > 1 ? files.map((file) => `${file.name} (${file.format}, ${file.records})`) : [];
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
    files: firstOf(named, tokens * 0.13),
    warnings: firstOf(notices, tokens * 0.08),
  };
}

function firstOf(texts: string[], tokens: number): string[] | undefined {
  const listed = withinTokens(texts, tokens);
  const more = texts.length - listed.length;
  if (more > 0) return [...listed, `and ${more} more: context {sections: ["log"]}`];
  return listed.length > 0 ? listed : undefined;
}
