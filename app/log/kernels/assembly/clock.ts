/** Not zero where a byte lies outside the range that the model allows it. */
function outside(at: u32, lowest: v128, above: v128): v128 {
  return i8x16.sub_sat_u(i8x16.sub(v128.load(at), lowest), above);
}

function twoDigits(at: u32): u32 {
  return <u32>load<u8>(at) * 10 + <u32>load<u8>(at, 1) - 11 * 48;
}

/**
 * Reads the times in the spans, from `row` on, that fit the model, and returns the first row that does not. `model` is the
 * lowest value of each of 48 bytes, and then how far above that each may be. An hour counts for `hourSeconds`. A row with no span has no time.
 */
export function readClocks(
  spans: u32,
  row: u32,
  rows: u32,
  model: u32,
  length: u32,
  minuteAt: u32,
  fractionDigits: u32,
  hourSeconds: u32,
  baseMs: f64,
  times: u32,
): u32 {
  const microDigits = (((<u64>0x0f0f) << 32) | 0x0f0f0f0f) & (((<u64>1) << (<u64>min<u32>(fractionDigits, 6) * 8)) - 1);
  for (let span = spans + row * 12; row < rows; row++, span += 12) {
    const start = load<u32>(span);
    if (!start) {
      store<f64>(times + (row << 3), NaN);
      continue;
    }
    if (load<u32>(span, 4) - start !== length) break;
    let wrong = outside(start, v128.load(model), v128.load(model, 48));
    wrong = v128.or(wrong, outside(start + 16, v128.load(model, 16), v128.load(model, 64)));
    if (v128.any_true(v128.or(wrong, outside(start + 32, v128.load(model, 32), v128.load(model, 80))))) break;
    const minute = start + minuteAt;
    const seconds = twoDigits(minute - 3) * hourSeconds + twoDigits(minute) * 60 + twoDigits(minute + 3);
    if (seconds >= 86400) break;
    const digits = load<u64>(minute, 6) & microDigits;
    const pairs = digits * 10 + (digits >> 8);
    const micros = (<u32>pairs & 0xff) * 10000 + (<u32>(pairs >> 16) & 0xff) * 100 + (<u32>(pairs >> 32) & 0xff);
    store<f64>(times + (row << 3), baseMs + <f64>(<i32>(seconds * 1000)) + <f64>(<i32>micros) / 1000);
  }
  return row;
}
