export const KIB = 1024;
export const MIB = 1024 * KIB;

export const MAX_RECORD_BYTES = 64 * MIB;
export const MAX_RECORDS = 200_000_000;
/** Objects nested deeper stay text. */
export const MAX_NESTING = 256;
/** Records that could not be read in full are all counted, and this many are listed. */
export const MAX_PROBLEMS_KEPT = 100;
/** How long a user's regular expression may take over one segment. */
export const RUNAWAY_MS = 10_000;
export const MAX_GROUPS = 10_000_000;
export const MAX_HISTOGRAM_CELLS = 50_000_000;

/** Columns and matches that are kept for the next query, for all the files of one log. */
export const COLUMN_CACHE_BYTES = 256 * MIB;
/** Indexes that are kept on disk for reopening, all together. */
export const STORED_INDEX_BYTES = 1024 * MIB;
