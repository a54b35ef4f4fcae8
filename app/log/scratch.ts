/**
 * Lends an array of any length, good until the next call. A new array for each segment of a large log would cost more, in
 * fresh pages and collection, than the work that is done on it.
 */
export function scratch<Numbers extends Uint8Array | Uint16Array | Uint32Array | Float64Array>(
  Kind: new (length: number) => Numbers,
): (length: number) => Numbers {
  let room = new Kind(0);
  return (length) => {
    if (room.length < length) room = new Kind(length * 2);
    return room.subarray(0, length) as Numbers;
  };
}
