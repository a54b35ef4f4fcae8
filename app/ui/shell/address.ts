/** Reads a parameter of the address's fragment and removes it, so that it is neither bookmarked nor used twice. */
export function takeFromAddress(name: 'code' | 'view' | 'do'): string | undefined {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const value = parameters.get(name);
  if (value === null) return undefined;
  parameters.delete(name);
  history.replaceState(null, '', parameters.size > 0 ? `#${parameters}` : location.pathname);
  return value;
}
