// One file for each paired browser, named by its token's hash: no token is stored, and deleting the file revokes it.
import { existsSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { PairedWindow } from '../../protocol/pairing.ts';
import { replaceFile } from '../files/disk.ts';
import { stateFolder } from '../install/folders.ts';
import { sha256 } from '../install/identity.ts';

const pairingFile = z.object({
  version: z.literal(1),
  label: z.string(),
  pairedAt: z.number(),
  lastSeenAt: z.number(),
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
    return existsSync(join(this.#folder, id));
  }

  idOf(token: string | undefined): string | undefined {
    const id = token && sha256(token);
    return id && this.#read(id) ? id : undefined;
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
