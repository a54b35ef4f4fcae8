/** What stands for a part that varies, in shapes and in templates. */
export const HOLE = '<*>';
export const MAX_SHAPES = 32_000;

/** Plain data that says how much of a message its shape keeps. */
export interface ShapeRules {
  /** Beginnings of shapes, each empty or ending in a space, after which everything up to the next space varies. */
  crowded: string[];
  /** How many words and marks a shape keeps. */
  maxParts: number;
}

export const FINEST_RULES: ShapeRules = { crowded: [], maxParts: 256 };

const MAX_BYTES = 4096;
const SLOTS = 65_536;
const [LETTER, DIGIT, MARK, SPACE, BREAK] = [0, 1, 2, 3, 4];
const CLASSES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const char = String.fromCharCode(byte);
  if (/\d/.test(char)) return DIGIT;
  if (/[\w-]/.test(char)) return LETTER;
  if (char === '\n' || char === '\r') return BREAK;
  return byte <= 32 ? SPACE : MARK;
});
const encoder = new TextEncoder();
const decoder = new TextDecoder();
const HOLE_BYTES = encoder.encode(HOLE);

/**
 * Numbers the distinct shapes of messages. A shape is a message's first line with a hole for each word that holds a
 * digit. It depends on that message and the rules alone, so tables of different parts of a log agree.
 */
export class ShapeTable {
  /** By code, in order of first appearance. */
  readonly shapes: string[] = [];
  /** A shape was refused: scan again under coarser rules. */
  full = false;
  private readonly maxParts: number;
  private readonly crowded: Set<number> | undefined;
  /** Open addressing. Each slot holds a code plus one, and `checks` that code's two hashes. */
  private readonly slots = new Uint16Array(SLOTS);
  private readonly checks: number[] = [];
  private second = 0;

  constructor(rules: ShapeRules) {
    this.maxParts = rules.maxParts;
    const hashes = rules.crowded.map((prefix) => {
      const bytes = encoder.encode(prefix.replaceAll(HOLE, '0').trimEnd());
      return this.walk(bytes, 0, bytes.length, undefined);
    });
    this.crowded = hashes.length > 0 ? new Set(hashes) : undefined;
  }

  /** The code of the message in `bytes[start, end)`, or -1 when it is new and the table is full. */
  add(bytes: Uint8Array, start: number, end: number): number {
    const { slots, checks } = this;
    const stop = Math.min(end, start + MAX_BYTES);
    const first = this.walk(bytes, start, stop, undefined);
    let slot = (first ^ (first >>> 16)) & (SLOTS - 1);
    for (; slots[slot] !== 0; slot = (slot + 1) & (SLOTS - 1)) {
      const code = slots[slot]! - 1;
      if (checks[2 * code] === first && checks[2 * code + 1] === this.second) return code;
    }
    if (this.shapes.length === MAX_SHAPES) {
      this.full = true;
      return -1;
    }
    const spelled: number[] = [];
    this.walk(bytes, start, stop, spelled);
    checks.push(first, this.second);
    slots[slot] = this.shapes.push(decoder.decode(Uint8Array.from(spelled)));
    return slots[slot]! - 1;
  }

  /** Gives one hash of the shape and leaves another in `second`. Spells the shape out only when asked. */
  private walk(bytes: Uint8Array, start: number, end: number, spelled: number[] | undefined): number {
    const { crowded } = this;
    let at = start;
    let first = 1;
    let second = 1;
    let skipsWord = crowded !== undefined && crowded.has(first);
    while (at < end && CLASSES[bytes[at]!]! >= SPACE) at++;

    for (let parts = this.maxParts; at < end && parts > 0; parts--) {
      const from = at;
      let part = bytes[at]!;
      let kind = CLASSES[part]!;
      if (kind >= SPACE) {
        while (at < end && (kind = CLASSES[bytes[at]!]!) === SPACE) at++;
        if (at === end || kind === BREAK) break;
        skipsWord = crowded !== undefined && crowded.has(first);
        part = 32;
        spelled?.push(part);
      } else if (kind === MARK && !skipsWord) {
        at++;
        spelled?.push(part);
      } else {
        part = 0;
        if (!skipsWord) {
          for (let byte; at < end && (kind = CLASSES[(byte = bytes[at]!)]!) === LETTER; at++) {
            part = Math.imul(part ^ byte, 16_777_619);
          }
        }
        if (skipsWord || kind === DIGIT) {
          const last = skipsWord ? MARK : DIGIT;
          while (at < end && CLASSES[bytes[at]!]! <= last) at++;
          part = 48;
          skipsWord = false;
          spelled?.push(...HOLE_BYTES);
        } else spelled?.push(...bytes.subarray(from, at));
      }
      first = Math.imul(first ^ part ^ (first >>> 15), 0x2c1b3c6d);
      second = Math.imul((second + part) ^ (second >>> 13), 0x297a2d39);
    }
    this.second = second;
    return first;
  }
}
