import * as z from 'zod';
import { MIB } from '../../log/limits.ts';

export const BUNDLE_VERSION = 1;

export const MEMBERS = {
  manifest: 'manifest.json',
  signature: 'signature.json',
  work: 'work.json',
  notes: 'notes.md',
  graphml: 'topology.graphml',
} as const;

/** A bundle is held in memory while it is packed or checked, with its logs compressed. */
export const MAX_BUNDLE_BYTES = 512 * MIB;
/** Of a member that is not a log. */
export const MAX_TEXT_MEMBER_BYTES = 16 * MIB;
export const MAX_MEMBERS = 4096;

export const isLogMember = (path: string): boolean => /^logs\/\d+\.gz$/.test(path);

/** The most that logs of this compressed size may unpack to. Real ones stay far below it. */
export const allowedTextBytes = (packedBytes: number): number =>
  Math.min(16 * 1024 * MIB, 64 * MIB + 500 * packedBytes);

const count = z.int().nonnegative();

const template = z.string().max(1024);
const layout = z
  .array(z.union([template, z.array(template).max(32).readonly()]))
  .max(64)
  .readonly();

const fileSchema = z.object({
  /** Of the member that holds it. */
  path: z.string(),
  name: z.string().min(1).max(1024),
  records: count,
  textBytes: count,
  zone: z.string().optional(),
  offsetMs: z.number().optional(),
  /** Its latest time, from which times that state no year or day take theirs. */
  modifiedMs: z.number().optional(),
  inferred: z.object({ layout, multiline: z.boolean(), secondLine: layout.optional() }).optional(),
});

export const manifestSchema = z.object({
  format: z.literal('inquest-bundle'),
  version: z.int().positive(),
  created: z.iso.datetime(),
  name: z.string().max(1024),
  masked: z.boolean(),
  log: z.object({
    files: z.array(fileSchema).min(1),
    /** How many records the log had that these were taken from. */
    originalRecords: count,
    zone: z.string(),
    format: z.string().optional(),
    dateOrder: z.enum(['mdy', 'dmy', 'ymd']).optional(),
    extract: z.array(z.string()).optional(),
  }),
  members: z.array(z.object({ path: z.string(), bytes: count, sha256: z.hex().length(64) })),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type PackedFile = z.infer<typeof fileSchema>;

export const recordsIn = (files: PackedFile[]): number => files.reduce((sum, { records }) => sum + records, 0);
