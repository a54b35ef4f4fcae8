import { utimesSync } from 'node:fs';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { openPaths, temporaryFile } from '../support/open-text.ts';

const WRITTEN = new Date('2025-06-01T00:00:00Z');

/** Opens the content as app.log, last written on 1 June 2025, and gives the log's state and records. */
export async function readLog(content, options = {}) {
  const path = temporaryFile(content, 'app.log');
  utimesSync(path, WRITTEN, WRITTEN);
  const log = openPaths([path], options);
  await log.ready;
  const { records } = await log.page({ filter: EVERYTHING, offset: 0, limit: 10_000 });
  return { ...log.state.get(), records };
}

export const toMillis = (time) => time && `${time.slice(0, 23)}Z`;

export const summary = ({ records }) => records.map(({ time, level, message }) => [toMillis(time), level, message]);
