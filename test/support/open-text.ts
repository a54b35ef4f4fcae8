import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { nodePlatform } from '../../app/headless/engine/node-platform.ts';
import type { Log } from '../../app/log/log.ts';
import { openLog } from '../../app/log/open.ts';
import type { LogPlatform } from '../../app/log/platform.ts';
import type { OpenOptions } from '../../app/log/source.ts';

// Call these inside a test: what they make is closed and deleted when it ends.

export type TestOptions = Partial<OpenOptions> & { platform?: Partial<LogPlatform> };

export function temporaryFile(content: string | Uint8Array, name = 'test.log'): string {
  const folder = mkdtempSync(join(tmpdir(), 'inquest-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** One log of these files, in UTC unless the options say otherwise. */
export function openPaths(paths: string[], { platform, ...options }: TestOptions = {}): Log {
  const files = paths.map((path) => ({ name: basename(path), address: { kind: 'path' as const, path } }));
  const log = openLog(files, { zone: 'UTC', ...options }, { ...nodePlatform, ...platform });
  onTestFinished(() => log.close());
  return log;
}

export function openText(
  content: string | Uint8Array,
  { name, ...options }: TestOptions & { name?: string } = {},
): Log {
  return openPaths([temporaryFile(content, name)], options);
}
