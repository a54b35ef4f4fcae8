import * as z from 'zod';
import { anchoredAt, anchorShape, recordIndex } from '../inputs.ts';
import { defineVerb } from '../verb.ts';

const MAX_RECORDS = 100;

export const flag = defineVerb({
  name: 'flag',
  description: 'Mark records with a finding, which the user sees listed and which lasts. Parts left out are kept.',
  input: z.strictObject({
    recordIndexes: z.array(recordIndex).max(MAX_RECORDS).optional(),
    byteOffsets: z.array(z.int().nonnegative()).max(MAX_RECORDS).optional(),
    file: anchorShape.file,
    note: z.string().max(2000).optional().describe('What these records show'),
    fix: z.string().max(2000).optional(),
    kind: z.enum(['fault', 'confirmation']).optional(),
    remove: z.boolean().optional(),
  }),
  effect: () => 'view',
  async run({ recordIndexes: given = [], byteOffsets = [], file, remove, ...finding }, context) {
    const located = await Promise.all(byteOffsets.map((byteOffset) => anchoredAt({ byteOffset, file }, context)));
    const recordIndexes = [...new Set([...given, ...located])];
    if (recordIndexes.length === 0) throw new Error('Name the records in recordIndexes or byteOffsets.');
    const { flags } = context.workspace;
    await (remove ? flags.remove(recordIndexes) : flags.set(recordIndexes, finding));
    return { [remove ? 'removed' : 'flagged']: recordIndexes.length, recordIndexes };
  },
});
