import { KIB, MIB } from '../../app/log/limits.ts';
import type { Held, Sample } from './memory.ts';

/** Where a record starts (4), ends (4) and has its message (2), its time (8) and its level (1). */
const INDEX_BYTES = 19;
/** The cached columns and matches of the questions that are asked, over and over. */
const CACHED_BYTES = 64;
/** A turn's entries, and their elements. */
const TURN_BYTES = 256 * KIB;
/** Compiled code, and the segment that is being filled. */
const SLACK_BYTES = 12 * MIB;
/** The workers' working memory, and what the allocators have not yet given back. */
const RESIDENT_SLACK_BYTES = 256 * MIB;

export interface Progress {
  records: number;
  logBytes: number;
  turns: number;
  /** Of all Chromium's processes. Only this shows how much of a buffer that was reserved whole has been written. */
  residentBytes: number;
  held: Sample;
}

/** What each part may gain between two samples: only what the new records and turns account for. */
export function judge(first: Progress, last: Progress) {
  const gained = (figure: 'records' | 'logBytes' | 'turns' | 'residentBytes') => last[figure] - first[figure];
  const accounted: Record<keyof Sample, Held> = {
    page: { heapBytes: gained('turns') * TURN_BYTES, bufferBytes: gained('records') * (INDEX_BYTES + CACHED_BYTES) },
    // Workers keep the file's bytes, up to their budget.
    workers: { heapBytes: 0, bufferBytes: gained('logBytes') },
    helper: { heapBytes: 0, bufferBytes: 0 },
  };
  const parts = (['page', 'workers', 'helper'] as const).flatMap((part) =>
    (['heapBytes', 'bufferBytes'] as const).map((kind) => ({
      what: `${part} ${kind === 'heapBytes' ? 'heap' : 'buffers'}`,
      grewBytes: last.held[part][kind] - first.held[part][kind],
      allowedBytes: accounted[part][kind] + SLACK_BYTES,
    })),
  );
  const { page, workers } = accounted;
  const resident = {
    what: 'Chromium, resident',
    grewBytes: gained('residentBytes'),
    allowedBytes: page.heapBytes + page.bufferBytes + workers.bufferBytes + RESIDENT_SLACK_BYTES,
  };
  return [...parts, resident].map((finding) => ({ ...finding, ok: finding.grewBytes <= finding.allowedBytes }));
}
