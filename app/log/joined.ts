/** The parts, one after another, in one array. */
export function joined<T extends Float64Array | Uint32Array | Uint8Array>(
  Kind: new (length: number) => T,
  parts: T[],
): T {
  const whole = new Kind(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
