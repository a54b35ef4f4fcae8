import type { Entry, EntryOf } from '../transcript/entry.ts';
import type { Effect, State } from './state.ts';

type Unplaced<Each> = Each extends unknown ? Omit<Each, 'id' | 'at'> : never;

/** One step in the making. `state` is its own shallow copy: replace its fields, and never change what they hold. */
export class Transition {
  readonly state: State;
  readonly now: number;
  /** New and changed entries, to be stored before any effect is carried out. */
  readonly entries: Entry[] = [];
  readonly effects: Effect[] = [];

  constructor(before: State, now: number) {
    this.state = { ...before };
    this.now = now;
  }

  /** Names the turn that grants are made for. */
  get turnId(): string {
    return `${this.state.id} ${this.state.turns}`;
  }

  /** Gives the next place in the transcript. */
  place(): { id: number; at: number } {
    this.state.updatedAt = this.now;
    return { id: this.state.entryCount++, at: this.now };
  }

  write(entry: Entry): void {
    const earlier = this.entries.findIndex(({ id }) => id === entry.id);
    this.entries[earlier === -1 ? this.entries.length : earlier] = entry;
  }

  append(entry: Unplaced<Entry>): void {
    this.write({ ...this.place(), ...entry });
  }

  note(tone: EntryOf<'note'>['tone'], text: string): void {
    if (tone !== 'info') this.state.lastError = text;
    this.append({ kind: 'note', tone, text });
  }
}
