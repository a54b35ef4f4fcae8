import type { BundleFacts } from '../../workspace/bundles/read.ts';
import type { LogSource } from '../../workspace/log-request.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { realPathOf } from '../open/form.ts';
import type { Result } from '../verb.ts';

const NOTES_CHARS = 2000;

/** A bare name may also be that of a bundle in the exchange folder, where verbs write them. */
export async function bundleSource(written: string, workspace: Workspace): Promise<LogSource> {
  const path = await realPathOf(written, workspace).catch((error: unknown) =>
    workspace.exchange.locate(written).catch(() => Promise.reject(error)),
  );
  return { kind: 'path', path };
}

export function describeBundle(facts: BundleFacts & { warnings?: string[] }): Result {
  const { name, created, signer, isOwn, masked, records, originalRecords, notes, warnings } = facts;
  return {
    name,
    created,
    signer: isOwn ? 'this install' : `another install, with the key ${signer}`,
    masked,
    records,
    excerptOf: records < originalRecords ? originalRecords : undefined,
    sendersNotes: notes?.slice(0, NOTES_CHARS),
    notesCut: notes && notes.length > NOTES_CHARS ? 'The user can read the rest in the window.' : undefined,
    warnings: warnings?.length ? warnings : undefined,
  };
}
