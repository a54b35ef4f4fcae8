import { InvalidArgumentError, Option } from 'commander';

/** Fixed, because what a browser stores belongs to the origin. */
const DEFAULT_PORT = 7341;

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

export const portOption = (): Option =>
  new Option('--port <number>', "the helper's port").env('INQUEST_PORT').default(DEFAULT_PORT).argParser(parsePort);
