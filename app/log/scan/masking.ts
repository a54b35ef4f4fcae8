import { joined } from '../joined.ts';
import type { Masker } from '../platform.ts';
import { Block } from './block.ts';
import type { OpenFile } from './open-file.ts';
import { findSuspects } from './suspects.ts';
import { NO_MESSAGE, type Edits } from './tasks.ts';

// Under a mask everything is read from masked records: a search, a column and a page all see the same text.

const encoder = new TextEncoder();

/** Masks the records of one file. */
export class RecordMasker {
  /** Fields that are secret by a name that is not in the record, but in a header row or a format. */
  readonly secretFields: string[];

  constructor(
    private readonly file: OpenFile,
    readonly masker: Masker,
  ) {
    const { plan } = file.spec.choice;
    const names =
      plan.kind === 'pattern'
        ? [...plan.pattern.matchAll(/\(\?P?<(\w+)>/g)].map(([, name]) => name!)
        : file.reader.headerFields;
    this.secretFields = names?.filter((name) => masker.isSecretName(name)) ?? [];
  }

  /** A secret may run from one part of a long line into the next, so a record that has one is shown joined. */
  mask(text: string, byteOffset: number): string {
    const whole = this.file.reader.rejoined?.(text) ?? text;
    const masked = this.maskWhole(whole, byteOffset);
    return masked === whole ? text : masked;
  }

  private maskWhole(text: string, byteOffset: number): string {
    const fields = this.secretFields.length > 0 ? this.file.reader.parse(text, byteOffset).fields : {};
    let masked = text;
    for (const name of this.secretFields) {
      const secret = String(fields[name] ?? '');
      const placeholder = this.masker.maskField(name, secret);
      if (placeholder === secret) continue;
      const written = secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('"', '""?');
      const quoted = text.includes(secret) ? placeholder : placeholder.replaceAll('"', '""');
      masked = masked.replace(new RegExp(`(?<![A-Za-z\\d])${written}(?![A-Za-z\\d])`, 'g'), () => quoted);
    }
    return this.masker.mask(masked);
  }
}

export function findEdits(block: Block, records: RecordMasker): Edits {
  const places: number[] = [];
  const pieces: Uint8Array[] = [];
  const suspects = records.secretFields.length > 0 ? undefined : findSuspects(block, records.masker.hints);
  for (let row = 0; row < block.rows; row++) {
    if (suspects?.[row] === 0) continue;
    const text = block.text(row);
    const masked = records.mask(text, block.byteOffset(row));
    if (masked === text) continue;
    const before = block.kernels.bytes.subarray(block.start(row), block.end(row));
    const after = encoder.encode(masked);
    const shorter = Math.min(before.length, after.length);
    let [head, tail] = [0, 0];
    while (head < shorter && before[head] === after[head]) head++;
    while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    pieces.push(after.subarray(head, after.length - tail));
    places.push(row, head, tail, after.length - head - tail);
  }
  return { places: Uint32Array.from(places), inserted: joined(Uint8Array, pieces) };
}

/** A copy of the block with the edits made. A message start that an edit may have moved is forgotten. */
export function applyEdits(block: Block, { places, inserted }: Edits, messageStarts: Uint16Array | undefined): Block {
  const { kernels, rows } = block;
  const copy = kernels.allocate(block.byteCount + inserted.length + 1);
  const edited = new Block(
    kernels,
    block.file,
    block.fileShift,
    kernels.allocate(rows * 4),
    kernels.allocate(rows * 4),
    rows,
    block,
  );
  const { bytes } = kernels;
  const [{ starts, ends }, { starts: newStarts, ends: newEnds }] = [block, edited];
  let copied = starts[0]!;
  let shift = copy - copied;
  for (let row = 0, place = 0, taken = 0; row < rows; row++) {
    newStarts[row] = starts[row]! + shift;
    if (places[place] === row) {
      const [cutFrom, cutTo, length] = [
        starts[row]! + places[place + 1]!,
        ends[row]! - places[place + 2]!,
        places[place + 3]!,
      ];
      bytes.copyWithin(copied + shift, copied, cutFrom);
      bytes.set(inserted.subarray(taken, (taken += length)), cutFrom + shift);
      shift += length - (cutTo - cutFrom);
      copied = cutTo;
      if (messageStarts && places[place + 1]! <= messageStarts[row]!) messageStarts[row] = NO_MESSAGE;
      place += 4;
    }
    newEnds[row] = ends[row]! + shift;
  }
  bytes.copyWithin(copied + shift, copied, ends[rows - 1]! + 1);
  return edited;
}
