import { MIB } from '../limits.ts';

const FREE_BYTES = 256 * MIB;
const MAX_RATIO = 400;
const MAX_BYTES = 64 * 1024 * MIB;
const MAX_MEMBERS = 2000;

/** What one opened file has expanded to, through every container within it. */
export class Allowance {
  readBytes = 0;
  private writtenBytes = 0;
  private members = 0;

  constructor(private readonly name: string) {}

  spend(bytes: number): void {
    this.writtenBytes += bytes;
    if (this.writtenBytes > MAX_BYTES) this.refuse(`expands to more than ${MAX_BYTES / 1024 / MIB} GiB`);
    if (this.writtenBytes > FREE_BYTES + MAX_RATIO * this.readBytes) {
      this.refuse(`expands to more than ${MAX_RATIO} times its size, as a decompression bomb does`);
    }
  }

  /** Gives the function that takes back what is spent from now on. */
  mark(): () => void {
    const { readBytes, writtenBytes } = this;
    return () => void Object.assign(this, { readBytes, writtenBytes });
  }

  addMember(): void {
    if (++this.members > MAX_MEMBERS) this.refuse(`holds more than ${MAX_MEMBERS} files`);
  }

  refuse(reason: string): never {
    throw new Error(`${this.name} ${reason}. If you trust it, unpack it yourself and open what you need.`);
  }
}
