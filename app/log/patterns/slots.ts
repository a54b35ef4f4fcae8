import type { Outline } from './outline.ts';

/** An outline, and the position of the one word in which it differs from its siblings. */
export type Sibling<Item extends Outline = Outline> = [outline: Item, position: number];

/** Words that tell one event from another, even when several of them take turns in one place. */
const TELLING =
  /^(?:\/.*|\w{2,}(?:ed|ing)|get|put|post|delete|patch|head|options|start|stop|begin|end|open|close|read|write|send|sent|up|down|on|off|in|out|to|from|not?|ok|hit|miss|done|success(?:ful(?:ly)?)?|fail(?:ure)?|error|warn|fatal|timeout|complete|lost|found|unknown|invalid|[\w.$]*(?:exception|error))[.!]*$/i;
/** Words after which a name usually follows. */
const NAMING = /^(?:user(?:name)?|account|host(?:name)?|named?|tenant|customer)$/i;

const FEW = 4;
const MANY = 24;

/**
 * Of messages that differ in one word, those in which that word is a value. `hasValueThere` says that another such
 * message has a number, a path or the like in that place. `values` are words already found to be values elsewhere.
 */
export function withValues<Each extends Sibling>(
  siblings: Each[],
  hasValueThere: boolean,
  values: Set<string>,
): Each[] {
  const names = siblings.filter(([{ words }, position]) => !TELLING.test(words[position]!));
  const [{ words }, position] = siblings[0]!;
  if (words.length === 1) return names.length >= MANY * 4 ? siblings : [];
  if (names.length >= MANY) return siblings;

  const followsNaming = NAMING.test(words[position - 1] ?? '');
  if (names.length >= FEW && position > 0 && words.length > 2) return followsNaming ? siblings : names;
  if (names.length > 1 && names.every(([outline]) => values.has(outline.words[position]!))) return names;
  return names.filter(([{ gaps }]) => {
    if (gaps[position]!.varies) return false;
    return followsNaming ? hasValueThere || names.length > 1 : hasValueThere && !gaps[position + 1]!.varies;
  });
}
