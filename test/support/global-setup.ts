import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildKernels } from '../../scripts/build-kernels.ts';
import { temporaryFolder } from './helper.ts';

/** Keeps all that a run writes, in this process or its children, in one folder that goes when the run ends. */
export default async function setUp() {
  await buildKernels();
  const folder = temporaryFolder();
  Object.assign(process.env, {
    TMPDIR: folder,
    INQUEST_STATE_DIR: join(folder, 'state'),
    XDG_CACHE_HOME: join(folder, 'cache'),
  });
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
