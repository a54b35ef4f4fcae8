/** Keeps what was used last, within a number of bytes. */
export class Cache {
  private readonly entries = new Map<string, { value: unknown; byteCount: number }>();
  private usedBytes = 0;

  constructor(private readonly budgetBytes: number) {}

  get(key: string): unknown {
    const entry = this.entries.get(key);
    if (!entry) return undefined;
    this.entries.delete(key);
    this.entries.set(key, entry);
    return entry.value;
  }

  set(key: string, value: unknown, valueBytes: number): void {
    const byteCount = valueBytes + key.length + ENTRY_BYTES;
    this.usedBytes += byteCount - (this.entries.get(key)?.byteCount ?? 0);
    this.entries.set(key, { value, byteCount });
    if (this.usedBytes <= this.budgetBytes) return;
    for (const [oldest, entry] of this.entries) {
      this.entries.delete(oldest);
      this.usedBytes -= entry.byteCount;
      if (this.usedBytes <= this.budgetBytes) break;
    }
  }
}

const ENTRY_BYTES = 512;
