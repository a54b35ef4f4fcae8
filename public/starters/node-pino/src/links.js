const targets = new Map();

export function shorten(address) {
  const code = (targets.size + 1000).toString(36);
  targets.set(code, new URL(address).href);
  return code;
}

export function resolve(code) {
  return targets.get(code);
}
