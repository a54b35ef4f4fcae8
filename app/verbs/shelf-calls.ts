// Deleting, renaming and restoring, which work alike for charts, reports and walks.
import * as z from 'zod';
import { isoOrNull } from '../log/iso-or-null.ts';
import type { Shelf } from '../workspace/shelf.ts';
import { type Approval, type Effect, quoted, type Result } from './verb.ts';

export const shelfShape = {
  delete: z.literal(true).optional(),
  rename: z.string().min(1).optional(),
  restore: z
    .union([z.literal(true), z.string()])
    .optional()
    .describe('A deleted one by name or id; true lists them'),
};
type ShelfInput = z.infer<z.ZodObject<typeof shelfShape>> & { name?: string };

export interface ShelfCall {
  effect: Effect;
  approval: Approval;
  run(): Promise<Result>;
}

/**
 * What the input asks of the shelf, or undefined when it is about something else. It throws for a call that could
 * not run. With `swap`, restoring takes a namesake's place.
 */
export function shelfCall<Item extends { name: string }>(
  input: ShelfInput,
  shelf: Shelf<Item>,
  { swap = false } = {},
): ShelfCall | undefined {
  const { name, rename, restore } = input;
  const action = (['delete', 'rename', 'restore'] as const).find((key) => input[key] !== undefined);
  if (action === undefined) return undefined;
  const others = Object.entries(input).flatMap(([key, value]) =>
    value === undefined || key === action || key === 'name' ? [] : key,
  );
  if (others.length > 0) throw new Error(`${action} goes alone. Call again without ${others.join(', ')}.`);
  const { noun } = shelf;

  if (restore === true) {
    return {
      effect: 'read',
      approval: { action: `list the deleted ${noun}s`, consequence: 'It changes nothing.' },
      run: async () => ({
        deleted: (await shelf.listDeleted()).map(({ id, item, deletedMs }) => ({
          id,
          name: item.name,
          deletedAt: isoOrNull(deletedMs),
        })),
      }),
    };
  }
  if (restore !== undefined) {
    return {
      effect: 'stored',
      approval: {
        action: `restore the ${noun} ${quoted(restore)}`,
        consequence: swap ? `A ${noun} of the same name moves to Recently deleted.` : 'It returns to the project.',
      },
      run: async () => ({ restored: (await shelf.restore(restore, { swap })).name }),
    };
  }
  if (name === undefined) throw new Error(`Give the name of the ${noun} to ${action}.`);
  shelf.require(name);
  if (rename !== undefined) {
    return {
      effect: 'stored',
      approval: {
        action: `rename the ${noun} ${quoted(name)} to ${quoted(rename)}`,
        consequence: 'Whatever refers to it by its old name will no longer find it.',
      },
      run: () => shelf.rename(name, rename).then(() => ({ renamed: name, name: rename })),
    };
  }
  return {
    effect: 'stored',
    approval: {
      action: `delete the ${noun} ${quoted(name)}`,
      consequence: 'It moves to Recently deleted, and can be restored.',
    },
    run: () => shelf.remove(name).then(() => ({ deleted: name })),
  };
}
