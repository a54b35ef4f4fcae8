import { APPLICATION_FORMATS } from './text/applications.ts';
import { CLOUD_FORMATS } from './text/cloud.ts';
import { DATABASE_FORMATS } from './text/databases.ts';
import { SYSTEM_FORMATS } from './text/system.ts';
import type { TextFormat } from './text/text-format.ts';
import { WEB_FORMATS } from './text/web.ts';

/** Detection takes the first that fits, so a format comes before any that is looser. */
export const TEXT_FORMATS: TextFormat[] = [
  ...CLOUD_FORMATS,
  ...WEB_FORMATS,
  ...APPLICATION_FORMATS,
  ...DATABASE_FORMATS,
  ...SYSTEM_FORMATS,
];
