import { APPLICATION_FORMATS } from './applications.ts';
import { CLOUD_FORMATS } from './cloud.ts';
import { DATABASE_FORMATS } from './databases.ts';
import { SYSTEM_FORMATS } from './system.ts';
import type { TextFormat } from './text-format.ts';
import { WEB_FORMATS } from './web.ts';

/** Detection takes the first that fits, so a format comes before any that is looser. */
export const TEXT_FORMATS: TextFormat[] = [
  ...CLOUD_FORMATS,
  ...WEB_FORMATS,
  ...APPLICATION_FORMATS,
  ...DATABASE_FORMATS,
  ...SYSTEM_FORMATS,
];
