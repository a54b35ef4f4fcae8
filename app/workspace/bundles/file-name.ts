import { type LogSource, nameOf } from '../log-request.ts';

export const BUNDLE_EXTENSION = '.inquest';

export const isBundleName = (name: string): boolean => /[^\\/]\.inquest$/i.test(name);

/** The bundle among what was named as a log, if there is one. */
export function bundleAmong(sources: LogSource[]): LogSource | undefined {
  const bundle = sources.find((source) => isBundleName(nameOf({ sources: [source] })));
  if (bundle && sources.length > 1) throw new Error('A bundle opens by itself. Open it without the other files.');
  return bundle;
}
