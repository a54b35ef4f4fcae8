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

const eachLine =
  (wrap) =>
  (text, time = '2025-03-14T09:04:05.000Z') =>
    text.replace(/([^\n]*)\n/g, (_, line) => `${wrap(line, time)}\n`);

/** A program's output as each runtime stores it. */
export const WRAP = {
  docker: eachLine((line, time) =>
    JSON.stringify({ log: `${line}\n`, stream: 'stdout', time }).replace(
      /[&<>]/g,
      (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`,
    ),
  ),
  cri: eachLine((line, time) => `${time} stdout F ${line}`),
  timestamps: eachLine((line, time) => `[pod/web-1/web] ${time.replace('Z', '000000Z')} ${line}`),
  compose: eachLine((line) => `web-1  | ${line}`),
};
