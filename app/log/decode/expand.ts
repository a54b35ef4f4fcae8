import { readRange, type ByteAccess, type ByteSource, type Spool } from '../bytes.ts';
import { joined } from '../joined.ts';
import type { Container, Opener } from './containers.ts';

const MIB = 1024 * 1024;
const FREE_BYTES = 256 * MIB;
const MAX_RATIO = 400;
const MAX_BYTES = 64 * 1024 * MIB;
const MAX_MEMBERS = 2000;
const READ_BYTES = MIB;

/** A limit was passed, so nothing of the file is kept. */
export class Refusal extends Error {}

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
    throw new Refusal(`${this.name} ${reason}. If you trust it, unpack it yourself and open what you need.`);
  }
}

export interface Member {
  name: string | null;
  modifiedMs: number | undefined;
  spool?: Spool;
}

export interface Expansion {
  /** Those that have any bytes. The caller disposes of their spools. */
  members: Required<Member>[];
  /** Why the container could not be read to its end. */
  damage?: string;
}

export interface Unpacking {
  access: ByteAccess;
  allowance: Allowance;
  signal: AbortSignal | undefined;
  /** How many containers enclose this file. */
  depth: number;
}

/** Writes each file of a container to a spool of its own, keeping whatever comes before any damage. */
export async function expand(source: ByteSource, container: Container, unpacking: Unpacking): Promise<Expansion> {
  if (container.quick) {
    const restore = unpacking.allowance.mark();
    const expansion = await expandWith(container.quick, source, container, unpacking);
    if (expansion.damage === undefined) return expansion;
    for (const { spool } of expansion.members) await spool.dispose();
    restore();
  }
  return expandWith(container.open, source, container, unpacking);
}

async function expandWith(
  open: Opener,
  source: ByteSource,
  container: Container,
  unpacking: Unpacking,
): Promise<Expansion> {
  const { access, allowance, signal, depth } = unpacking;
  const members: Member[] = [];
  const waiting: [Member, Uint8Array[]][] = [];
  const expander = await open((name, modifiedMs) => {
    const member = { name, modifiedMs };
    return (bytes) => {
      allowance.spend(bytes.length);
      if (bytes.length === 0) return;
      if (waiting.at(-1)?.[0] !== member) waiting.push([member, []]);
      waiting.at(-1)![1].push(bytes);
    };
  });

  async function flush(): Promise<void> {
    for (const [member, parts] of waiting.splice(0)) {
      if (!member.spool) {
        if (member.name !== null) allowance.addMember();
        await members.at(-1)?.spool?.finish();
        member.spool = await access.createSpool();
        members.push(member);
      }
      await member.spool.write(joined(Uint8Array, parts));
    }
  }

  let damage: string | undefined;
  try {
    for await (const [chunk, final] of steps(source, container.stepBytes)) {
      signal?.throwIfAborted();
      if (depth === 0) allowance.readBytes += chunk.length;
      try {
        await expander.push(chunk, final);
      } catch (error) {
        if (error instanceof Refusal) throw error;
        damage = error instanceof Error ? error.message : String(error);
      }
      await flush();
      if (damage !== undefined) break;
    }
    await members.at(-1)?.spool?.finish();
  } catch (error) {
    for (const { spool } of members) await spool?.dispose();
    throw error;
  }
  return { members: members as Required<Member>[], damage };
}

/** The source in small parts, then an empty last one, so that a failure at the end loses none of the others. */
async function* steps(source: ByteSource, stepBytes: number): AsyncGenerator<[Uint8Array, boolean]> {
  for (let position = 0, more = true; more; position += READ_BYTES) {
    const bytes = await readRange(source, position, position + READ_BYTES);
    more = bytes.length === READ_BYTES;
    for (let at = 0; at < bytes.length; at += stepBytes) yield [bytes.subarray(at, at + stepBytes), false];
  }
  yield [new Uint8Array(), true];
}
