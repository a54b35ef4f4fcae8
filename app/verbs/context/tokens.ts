/** What a tokenizer rarely splits. Digits, ids and other scripts cost far more for their length than words do. */
const PIECE = / ?[A-Z]?[a-z]{3,7}|\d{1,2}|[ !-/:-@[-`{-~]{1,3}|[ -~]|(?<other>.)/gs;

/** An estimate of what a value costs a model as JSON, which errs on the high side. */
export function tokensOf(value: unknown): number {
  const json = JSON.stringify(value) ?? '';
  let pieces = 0;
  for (const { groups } of json.matchAll(PIECE)) pieces += groups?.other ? 2.2 : 1;
  return Math.max(pieces, json.length / 3);
}

/** As many of the first items as fit. */
export function withinTokens<Item>(items: Item[], tokens: number): Item[] {
  let left = tokens;
  const firstOver = items.findIndex((item) => (left -= tokensOf(item) + 1) < 0);
  return firstOver === -1 ? items : items.slice(0, firstOver);
}
