import { once } from 'node:events';
import { fstatSync } from 'node:fs';
import { constants } from 'node:os';
import { styleText } from 'node:util';
import type { Level } from '../log/record.ts';
import { printable } from '../log/rendering.ts';
import { clearProgress, megabytes, showProgress, stopProgress } from './progress.ts';

type Style = Parameters<typeof styleText>[0];

const LEVEL_STYLES: Record<Level, Style> = {
  trace: 'dim',
  debug: 'dim',
  info: 'blue',
  warn: 'yellow',
  error: 'red',
  fatal: ['red', 'bold'],
};

export const usesColour = process.stdout.isTTY && process.stdout.hasColors() && !process.env.NO_COLOR;

export function paint(style: Style, text: string): string {
  return usesColour ? styleText(style, text) : text;
}

export function paintLevel(level: Level | null, text: string): string {
  return level === null ? text : paint(LEVEL_STYLES[level], text);
}

let writtenBytes = 0;

/** Waits when the reader is slower, so that memory does not grow with the output. */
export async function write(chunk: string | Uint8Array): Promise<void> {
  if (writtenBytes === 0 && process.stderr.isTTY) {
    // What goes into a pipe may well end on this terminal, where the line would be in its way.
    if (fstatSync(process.stdout.fd).isFile()) showProgress(() => `Writing, ${megabytes(writtenBytes)}`);
    else stopProgress();
  }
  writtenBytes += chunk.length;
  if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
}

export function writeJson(value: unknown): Promise<void> {
  return write(`${JSON.stringify(value)}\n`);
}

export function warn(text: string): void {
  clearProgress();
  console.error(`inquest: ${printable(text)}`);
}

/** For a person: a script would take it for a problem. */
export function hint(text: string): void {
  if (process.stderr.isTTY) warn(text);
}

/** A signal alone would end the process without deleting its spools. */
export function exitOnSignals(): void {
  for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => {
      stopProgress();
      process.exit(128 + constants.signals[signal]);
    });
  }
}
