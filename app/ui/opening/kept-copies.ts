import type { LogRequest, LogSource } from '../../workspace/log-request.ts';
import { handlesOf } from './local-files.ts';

/** Another window may have made a copy that it has not yet listed as recent. */
const GRACE_MS = 3_600_000;

async function copiesFolder(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle('copies', { create: true });
}

export function blobOf(source: LogSource): Blob | undefined {
  return source.kind === 'local' && source.address.kind === 'blob' ? source.address.blob : undefined;
}

/** Pasted text, and a file that came without a handle, would be lost at a reload: this copies them to the browser's storage. */
export async function keepCopy(source: LogSource): Promise<LogSource> {
  const blob = blobOf(source);
  if (!blob || source.kind !== 'local') return source;
  const handle = await (await copiesFolder()).getFileHandle(`${Date.now()}-${crypto.randomUUID()}`, { create: true });
  await blob.stream().pipeTo(await handle.createWritable());
  return { ...source, address: { kind: 'handle', handle } };
}

export async function deleteCopiesBut(wanted: LogRequest[], graceMs = GRACE_MS): Promise<void> {
  const names = new Set(wanted.flatMap(handlesOf).map(({ name }) => name));
  const folder = await copiesFolder();
  for await (const name of folder.keys()) {
    if (!names.has(name) && Date.now() - parseInt(name) > graceMs) await folder.removeEntry(name);
  }
}
