import type { Outline } from './outline.ts';

type Sibling = readonly [outline: Outline, position: number];

/** Words that tell one event from another, however many of them take turns in one place. */
const TELLING =
  /^(?:\w{2,}(?:ed|ing)|get|put|post|delete|patch|head|options|start|stop|begin|end|open|close|read|write|send|sent|up|down|on|off|in|out|to|from|not?|ok|hit|miss|done|success(?:ful(?:ly)?)?|fail(?:ure)?|error|warn|fatal|timeout|complete|lost|found|unknown|invalid|[\w.$]*(?:exception|error))[.!]*$/i;
/** Words after which a name usually follows. */
const NAMING = /^(?:user(?:name)?|account|host(?:name)?|name[d]?|tenant|customer)$/i;

const FEW = 4;
const MANY = 24;

/**
 * Decides which of some messages that differ in one word have a value there. `hasValueThere` says that another such
 * message has a number, a path or the like in that place.
 */
export function isValueSlot(siblings: Sibling[], hasValueThere: boolean): (sibling: Sibling) => boolean {
  const names = siblings.filter(([{ words }, position]) => !TELLING.test(words[position]!)).length;
  return ([{ words, gaps }, position]) => {
    if (names >= MANY) return words.length > 1 || names >= MANY * 4;
    if (words.length === 1 || TELLING.test(words[position]!)) return false;
    if (NAMING.test(words[position - 1] ?? '')) return true;
    const standsAlone = !gaps[position]!.varies && !gaps[position + 1]!.varies;
    if (hasValueThere && standsAlone) return true;
    return names >= FEW && position > 0 && words.length > 2;
  };
}
