const ENTRY_BYTES = 512;

interface Entry {
  owner: Owner;
  key: string;
  value: unknown;
  byteCount: number;
}

/** What a value was worked out from, such as a segment. */
type Owner = object;

/**
 * Keeps what was used last, within a number of bytes. A column that is too large for it keeps its first segments: scans run
 * from start to end, so making room for its last would lose every hit.
 */
export class Cache {
  private readonly byOwner = new WeakMap<Owner, Map<string, Entry>>();
  private readonly dropped = new WeakSet<Owner>();
  /** The least recently used first. */
  private readonly entries = new Set<Entry>();
  private usedBytes = 0;

  constructor(private readonly budgetBytes: number) {}

  get(owner: Owner, key: string): unknown {
    const entry = this.byOwner.get(owner)?.get(key);
    if (entry && this.entries.delete(entry)) this.entries.add(entry);
    return entry?.value;
  }

  set(owner: Owner, key: string, value: unknown, valueBytes: number): void {
    if (this.dropped.has(owner)) return;
    const owned = this.byOwner.get(owner) ?? new Map<string, Entry>();
    const entry = { owner, key, value, byteCount: valueBytes + key.length + ENTRY_BYTES };
    if (owned.has(key)) this.remove(owned.get(key)!);
    this.byOwner.set(owner, owned.set(key, entry));
    this.entries.add(entry);
    this.usedBytes += entry.byteCount;
    if (this.usedBytes <= this.budgetBytes) return;
    for (const oldest of this.entries) {
      this.remove(oldest.key === key ? entry : oldest);
      if (this.usedBytes <= this.budgetBytes) break;
    }
  }

  /** Forgets an owner's values, and any that arrive for it later. */
  drop(owner: Owner): void {
    this.dropped.add(owner);
    for (const entry of this.byOwner.get(owner)?.values() ?? []) this.remove(entry);
  }

  private remove(entry: Entry): void {
    this.entries.delete(entry);
    this.byOwner.get(entry.owner)?.delete(entry.key);
    this.usedBytes -= entry.byteCount;
  }
}
