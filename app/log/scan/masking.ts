import type { Masker } from '../platform.ts';
import { Block } from './block.ts';
import type { OpenFile } from './open-file.ts';
import { NO_MESSAGE, type Edits } from './tasks.ts';

// Under a mask everything is read from masked records: a search, a column and a page all see the same text.

const encoder = new TextEncoder();

/** A record's text with its secrets replaced, those that only a name outside it (a column's, say) gives away too. */
export function maskRecord({ reader }: OpenFile, masker: Masker, text: string, byteOffset: number): string {
  let masked = masker.mask(text);
  for (const [name, value] of Object.entries(reader.parse(masked, byteOffset).fields)) {
    if (value === null || value === '' || text.includes(name.slice(name.lastIndexOf('.') + 1))) continue;
    const secret = String(value);
    const replacement = masker.maskField(name, secret);
    if (replacement === secret) continue;
    for (const written of new Set([secret, secret.replaceAll('"', '""'), JSON.stringify(secret).slice(1, -1)])) {
      masked = masked.replaceAll(written, () => replacement);
    }
  }
  return masked;
}

export function findEdits(block: Block, masker: Masker): Edits {
  const places: number[] = [];
  const pieces: Uint8Array[] = [];
  for (let row = 0; row < block.rows; row++) {
    const text = block.text(row);
    const masked = maskRecord(block.file, masker, text, block.start(row) + block.fileShift);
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
  const inserted = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.reduce((at, piece) => (inserted.set(piece, at), at + piece.length), 0);
  return { places: Uint32Array.from(places), inserted };
}

/** A copy of the block with the edits made. A message start that an edit may have moved is forgotten. */
export function applyEdits(block: Block, { places, inserted }: Edits, messageStarts: Uint16Array | undefined): Block {
  const { kernels, rows } = block;
  const copy = kernels.allocate(block.byteCount + inserted.length + 1);
  const fileShift = block.start(0) + block.fileShift - copy;
  const edited = new Block(
    kernels,
    block.file,
    fileShift,
    kernels.allocate(rows * 4),
    kernels.allocate(rows * 4),
    rows,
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
