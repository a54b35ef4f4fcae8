/** Works on up to `lookahead` items at once, and yields their results in order. */
export async function* inOrder<Item, Result>(
  items: readonly Item[],
  lookahead: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = [];
  for (let next = 0; next < items.length || started.length > 0;) {
    while (next < items.length && started.length < lookahead) {
      const result = work(items[next++]!);
      // A failure is reported when its turn comes, or not at all if the caller has stopped by then.
      result.catch(() => undefined);
      started.push(result);
    }
    yield await started.shift()!;
  }
}
