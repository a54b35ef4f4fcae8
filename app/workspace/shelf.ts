import { atom, type ReadableAtom } from 'nanostores';
import * as z from 'zod';
import { nearestName } from '../log/filter/mistake.ts';
import type { Core } from './core.ts';

const BIN_LIMIT = 50;

export interface Deleted<Item> {
  id: string;
  deletedMs: number;
  item: Item;
}

/** A project's named things of one kind, such as its charts, with a bin that is kept on this machine. */
export interface Shelf<Item extends { name: string }> {
  /** What one is called in a sentence. */
  readonly noun: string;
  readonly all: ReadableAtom<Item[]>;
  /** Latest first. */
  readonly deleted: ReadableAtom<Deleted<Item>[]>;
  find(name: string): Item | undefined;
  /** Throws, naming those that there are, when there is none. */
  require(name: string): Item;
  /** Adds it, or takes the place of its namesake, which goes to the bin unless this is only an `adjustment`. */
  save(item: Item, options?: { adjustment?: boolean }): Promise<void>;
  /** Moves it to the bin. */
  remove(name: string): Promise<void>;
  /** Refuses a name that is taken. */
  rename(name: string, newName: string): Promise<void>;
  /** The bin as it is stored now. */
  listDeleted(): Promise<Deleted<Item>[]>;
  /** By id, or the latest of a name. Refuses a name that is taken, unless `swap` puts the namesake in the bin. */
  restore(nameOrId: string, options?: { swap?: boolean }): Promise<Item>;
}

/** `key` is the shelf's section of the project file. */
export function createShelf<Item extends { name: string }>(
  { projects, store }: Pick<Core, 'projects' | 'store'>,
  { key, noun, schema }: { key: string; noun: string; schema: z.ZodType<Item> },
): Shelf<Item> {
  const section = projects.section(key, z.array(schema).default([]));
  const binSchema = z.array(z.object({ id: z.string(), deletedMs: z.number(), item: schema }));
  const binKey = (): string => `deleted ${key} ${projects.current.get()?.folder ?? ''}`;
  const deleted = atom<Deleted<Item>[]>([]);

  async function listDeleted(): Promise<Deleted<Item>[]> {
    const wanted = binKey();
    const bin = binSchema.parse((await store.get('working', wanted)) ?? []);
    if (wanted === binKey()) deleted.set(bin);
    return bin;
  }
  projects.current.subscribe(() => void listDeleted().catch(() => deleted.set([])));

  async function changeBin(change: (bin: Deleted<Item>[]) => Deleted<Item>[]): Promise<void> {
    deleted.set(
      await store.update('working', binKey(), (bin) => change(binSchema.parse(bin ?? [])).slice(0, BIN_LIMIT)),
    );
  }

  const toBin = (item: Item): Promise<void> =>
    changeBin((bin) => [{ id: crypto.randomUUID().slice(0, 8), deletedMs: Date.now(), item }, ...bin]);
  const find = (name: string): Item | undefined => section.value.get().find((item) => item.name === name);

  function require(name: string): Item {
    const item = find(name);
    if (item) return item;
    throw new Error(`There is no ${noun} "${name}". ${suggest(name, section.value.get())}`);
  }

  function requireFree(name: string, items: Item[]): void {
    if (items.some((item) => item.name === name)) {
      throw new Error(`There is already a ${noun} "${name}". Rename or delete that one first.`);
    }
  }

  async function save(item: Item, { adjustment = false } = {}): Promise<void> {
    const old = find(item.name);
    if (old && !adjustment) await toBin(old);
    await section.update((items) => {
      const at = items.findIndex(({ name }) => name === item.name);
      return at === -1 ? [...items, item] : items.with(at, item);
    });
  }

  return {
    noun,
    all: section.value,
    deleted,
    find,
    require,
    save,
    listDeleted,
    async remove(name) {
      await toBin(require(name));
      await section.update((items) => items.filter((item) => item.name !== name));
    },
    async rename(name, newName) {
      const renamed = schema.parse({ ...require(name), name: newName });
      await section.update((items) => {
        requireFree(newName, items);
        return items.map((item) => (item.name === name ? renamed : item));
      });
    },
    async restore(nameOrId, { swap = false } = {}) {
      const bin = await listDeleted();
      const found = bin.find(({ id }) => id === nameOrId) ?? bin.find(({ item }) => item.name === nameOrId);
      if (!found) {
        throw new Error(
          `No deleted ${noun} is called "${nameOrId}". ${suggest(
            nameOrId,
            bin.map(({ item }) => item),
          )}`,
        );
      }
      if (!swap) requireFree(found.item.name, section.value.get());
      await save(found.item);
      await changeBin((now) => now.filter(({ id }) => id !== found.id));
      return found.item;
    },
  };
}

function suggest(typed: string, items: { name: string }[]): string {
  const names = [...new Set(items.map(({ name }) => name))];
  const nearest = nearestName(typed, names);
  if (nearest !== undefined) return `Did you mean "${nearest}"?`;
  return names.length > 0 ? `There are: ${names.join(', ')}.` : 'There are none.';
}
