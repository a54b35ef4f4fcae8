import { usesNetwork } from './rules/credentials.ts';
import type { Step } from './shell/step.ts';

const IN_ADDRESS = /(?:\b[a-z][a-z\d+]{1,12}:\/\/(?:[^\s/@"']{1,256}@)?)([\w.-]+|\[[\da-f:]+\])/gi;
const BARE_HOST = /^(?:[\w.-]+@)?((?:[a-z\d-]+\.)+[a-z]{2,}|(?:\d{1,3}\.){3}\d{1,3})(?:[:/]|$)/i;
const LOOPBACK = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/;

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

export function hostsInAddresses(text: string): string[] {
  return [...text.matchAll(IN_ADDRESS)].map(([, host = '']) => host.toLowerCase());
}

/** The hosts that a step would contact, as far as its arguments say. */
export function hostsOf(step: Step): string[] {
  const isFetcher = /^(?:git|pip|npm|pnpm|yarn|uv|go|deno)$/.test(step.program);
  if (!isFetcher && !usesNetwork(step)) return [];
  const inAddresses = step.args.flatMap(hostsInAddresses);
  const files = new Set(step.accesses.map(({ path }) => path.slice(path.lastIndexOf('/') + 1)));
  const bare = isFetcher
    ? []
    : step.args.filter((arg) => !files.has(arg)).flatMap((arg) => BARE_HOST.exec(arg)?.[1]?.toLowerCase() ?? []);
  return [...inAddresses, ...bare];
}
