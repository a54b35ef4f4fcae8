import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { stateFolder } from '../install/folders.ts';
import { helperRuns } from '../launcher/running-helper.ts';

/** Room for an approval's countdown and then the verb, within the five minutes that Node's `fetch` waits. */
export const CALL_TIMEOUT_MS = 270_000;

const endpoint = z.object({ version: z.literal(1), url: z.url(), token: z.string() });
export type Endpoint = z.infer<typeof endpoint>;

/** Exists, for its owner alone, while a window has external access on. */
export const endpointPath = (port: number): string => join(stateFolder('external'), `${port}.json`);

export async function readEndpoint(port: number): Promise<Endpoint | undefined> {
  try {
    const found = endpoint.parse(JSON.parse(readFileSync(endpointPath(port), 'utf8')));
    // A helper that was killed leaves the file behind, and anything may have its port by now.
    return (await helperRuns(port)) ? found : undefined;
  } catch {
    return undefined;
  }
}
