import { once } from 'node:events';
import { constants } from 'node:os';
import { styleText } from 'node:util';
import type { Log } from '../log/log.ts';
import type { Level } from '../log/record.ts';
import { printable } from '../log/rendering.ts';

type Style = Parameters<typeof styleText>[0];

const LEVEL_STYLES: Record<Level, Style> = {
  trace: 'dim',
  debug: 'dim',
  info: 'blue',
  warn: 'yellow',
  error: 'red',
  fatal: ['red', 'bold'],
};
const PROGRESS_AFTER_MS = 400;
const CLEAR_LINE = '\r\x1b[K';

export const usesColour = process.stdout.isTTY && process.stdout.hasColors() && !process.env.NO_COLOR;

export function paint(style: Style, text: string): string {
  return usesColour ? styleText(style, text) : text;
}

export function paintLevel(level: Level | null, text: string): string {
  return level === null ? text : paint(LEVEL_STYLES[level], text);
}

/** Waits when the reader is slower, so that memory does not grow with the output. */
export async function write(chunk: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
}

export function writeJson(value: unknown): Promise<void> {
  return write(`${JSON.stringify(value)}\n`);
}

export function warn(text: string): void {
  console.error(`inquest: ${printable(text)}`);
}

export type Cell = string | number | boolean | null;

/** Aligned columns under a header, numbers to the right. */
export function writeTable(header: string[], rows: Cell[][]): Promise<void> {
  const texts = [header, ...rows].map((row) => row.map(cellText));
  const widths = header.map((_, column) => texts.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const numeric = header.map(
    (_, column) => rows.length > 0 && rows.every((row) => row[column] === null || typeof row[column] === 'number'),
  );
  const pad = (text: string, column: number): string =>
    numeric[column] ? text.padStart(widths[column] ?? 0) : text.padEnd(Math.min(widths[column] ?? 0, 80));
  const [first = '', ...rest] = texts.map((row) => row.map(pad).join('  ').trimEnd());
  return write(`${[paint('bold', first), ...rest].join('\n')}\n`);
}

function cellText(cell: Cell): string {
  if (typeof cell === 'number' && !Number.isInteger(cell))
    return String(Number(cell.toFixed(Math.abs(cell) < 1 ? 6 : 3)) || cell);
  return cell === null ? '-' : printable(String(cell));
}

/** On a terminal, shows how much of a slow log has been read, until it is ready. */
export function showProgress(log: Log): void {
  if (!process.stderr.isTTY) return;
  let shown = false;
  const timer = setInterval(() => {
    const { readBytes, totalBytes, records } = log.state.get();
    const share = totalBytes > 0 ? ` ${Math.floor((100 * readBytes) / totalBytes)}%` : '';
    shown = process.stderr.write(`${CLEAR_LINE}Reading${share}, ${records} records`) || true;
  }, PROGRESS_AFTER_MS);
  const stop = (): void => {
    clearInterval(timer);
    if (shown) process.stderr.write(CLEAR_LINE);
  };
  log.ready.then(stop, stop);
}

/** A signal alone would end the process without deleting its spools. */
export function exitOnSignals(): void {
  for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
}
