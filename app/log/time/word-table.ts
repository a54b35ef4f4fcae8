const SLOTS = 1024;

const encoder = new TextEncoder();

/** Looks up short words straight from bytes, ignoring the case of ASCII letters, with no string made. */
export class WordTable<Value> {
  private readonly slots = Array.from<{ word: Uint8Array; value: Value } | undefined>({ length: SLOTS });
  private longest = 0;

  constructor(entries: Iterable<readonly [string, Value]>) {
    for (const [text, value] of entries) {
      const word = encoder.encode(text).map((byte) => byte | 32);
      let slot = firstSlot(word, 0, word.length);
      while (this.slots[slot]) slot = (slot + 1) % SLOTS;
      this.slots[slot] = { word, value };
      this.longest = Math.max(this.longest, word.length);
    }
  }

  get(bytes: Uint8Array, start: number, end: number): Value | undefined {
    const length = end - start;
    if (length <= 0 || length > this.longest) return undefined;
    for (let slot = firstSlot(bytes, start, end); ; slot = (slot + 1) % SLOTS) {
      const entry = this.slots[slot];
      if (!entry) return undefined;
      const { word } = entry;
      if (word.length !== length) continue;
      let same = 0;
      while (same < length && word[same] === (bytes[start + same]! | 32)) same++;
      if (same === length) return entry.value;
    }
  }
}

function firstSlot(bytes: Uint8Array, start: number, end: number): number {
  return ((bytes[start]! & 31) * 97 + (bytes[end - 1]! & 31) * 13 + (end - start) * 389) & (SLOTS - 1);
}
