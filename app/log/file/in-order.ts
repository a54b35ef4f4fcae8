/**
 * Works on up to `lookahead` items at once, and yields their results in order. It starts with `first` at once and doubles
 * that with each result, for a caller who may need only a few.
 */
export async function* inOrder<Item, Result>(
  items: readonly Item[],
  lookahead: number,
  work: (item: Item) => Promise<Result>,
  first = lookahead,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = [];
  for (let next = 0, most = first; next < items.length || started.length > 0; most = Math.min(lookahead, most * 2)) {
    while (next < items.length && started.length < most) {
      const result = work(items[next++]!);
      // A failure is reported when its turn comes, or not at all if the caller has stopped by then.
      result.catch(() => undefined);
      started.push(result);
    }
    yield await started.shift()!;
  }
}
