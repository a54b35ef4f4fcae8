// One file for each paired browser, named by its token's hash: no token is stored, and deleting the file revokes it.
import { readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { Failure } from '../../protocol/failure.ts';
import type { PairedWindow } from '../../protocol/pairing.ts';
import { replaceFile } from '../files/disk.ts';
import { stateFolder } from '../install/folders.ts';
import { sha256 } from '../install/identity.ts';

const UNPAIRED = 'This browser is not paired. Run `inquest` in a terminal and open the address it prints.';
const NEWER = 'This browser was paired by a newer Inquest. Update Inquest, or run `inquest` to pair it again.';

/** One from a newer Inquest lets nobody in, and is still listed so that it can be revoked. */
const pairingFile = z.object({
  version: z.int().positive(),
  label: z.string().catch('Paired by a newer Inquest'),
  pairedAt: z.number().catch(0),
  lastSeenAt: z.number().catch(0),
});

export class Pairings {
  readonly #folder = stateFolder('pairings');

  #read(id: string): z.infer<typeof pairingFile> | undefined {
    try {
      return pairingFile.parse(JSON.parse(readFileSync(join(this.#folder, id), 'utf8')));
    } catch {
      return undefined;
    }
  }

  has(id: string): boolean {
    return this.#read(id)?.version === 1;
  }

  /** What to tell a browser that is not let in. */
  refusal(id: string | undefined): Failure {
    const isNewer = id && (this.#read(id)?.version ?? 0) > 1;
    return isNewer ? new Failure('version', NEWER) : new Failure('unpaired', UNPAIRED);
  }

  /** Pairs the token if it is new, and notes that it was seen. */
  record(token: string, label: string): string {
    const id = sha256(token);
    const now = Date.now();
    const pairing = { version: 1, label, pairedAt: this.#read(id)?.pairedAt ?? now, lastSeenAt: now };
    replaceFile(join(this.#folder, id), JSON.stringify(pairing));
    return id;
  }

  list(currentId: string | null): PairedWindow[] {
    return readdirSync(this.#folder).flatMap((id) => {
      const pairing = this.#read(id);
      if (!pairing) return [];
      const { label, pairedAt, lastSeenAt } = pairing;
      return [{ id, label, pairedAt, lastSeenAt, current: id === currentId }];
    });
  }

  revoke(id: string): void {
    if (readdirSync(this.#folder).includes(id)) rmSync(join(this.#folder, id));
  }
}
