import { KIB, MIB } from '../../app/log/limits.ts';
import type { Held, Sample } from './memory.ts';

/** Where a record starts (4), ends (4) and has its message (2), its time (8) and its level (1). */
const INDEX_BYTES = 19;
/** The cached columns and matches of the questions that are asked, over and over. */
const CACHED_BYTES = 64;
/** A turn's entries, and their elements. */
const TURN_BYTES = 128 * KIB;
const TURN_NODES = 250;
/** Compiled code, and the segment that is being filled. */
const SLACK_BYTES = 12 * MIB;
const SLACK_NODES = 2000;

export interface Progress {
  records: number;
  logBytes: number;
  turns: number;
  /** In the page's DOM, attached or not. */
  nodes: number;
  held: Sample;
}

/** What each part may gain between two samples: only what the new records and turns account for. */
export function judge(first: Progress, last: Progress) {
  const gained = (figure: 'records' | 'logBytes' | 'turns' | 'nodes') => last[figure] - first[figure];
  const accounted: Record<keyof Sample, Held> = {
    page: { heapBytes: gained('turns') * TURN_BYTES, bufferBytes: gained('records') * (INDEX_BYTES + CACHED_BYTES) },
    // Workers keep the file's bytes, up to their budget.
    workers: { heapBytes: 0, bufferBytes: gained('logBytes') },
    helper: { heapBytes: 0, bufferBytes: 0 },
  };
  const bytes = (['page', 'workers', 'helper'] as const).flatMap((part) =>
    (['heapBytes', 'bufferBytes'] as const).map((kind) => ({
      what: `${part} ${kind === 'heapBytes' ? 'heap' : 'buffers'}, MiB`,
      grew: (last.held[part][kind] - first.held[part][kind]) / MIB,
      allowed: (accounted[part][kind] + SLACK_BYTES) / MIB,
    })),
  );
  const nodes = { what: 'page nodes', grew: gained('nodes'), allowed: gained('turns') * TURN_NODES + SLACK_NODES };
  return [...bytes, nodes].map((finding) => ({ ...finding, ok: finding.grew <= finding.allowed }));
}
