// Opens a verified bundle as a project that lives in memory, over a temporary copy of its log.
import { describeFailure } from '../../../protocol/failure.ts';
import type { Spool } from '../../log/bytes.ts';
import { recordAt } from '../../log/records-at.ts';
import type { Flags } from '../flags.ts';
import type { LogRequest } from '../log-request.ts';
import type { OpenedLog } from '../log-slot.ts';
import { PROJECT_VERSION } from '../project-file.ts';
import type { Project } from '../projects.ts';
import { bindingTo } from '../reports/binding.ts';
import { unpackLog } from './log-members.ts';
import { MEMBERS } from './manifest.ts';
import type { BundleParts } from './parts.ts';
import { explained, type Verified } from './read.ts';
import { type Place, renumber, type Work } from './work.ts';

/** Resolves to the project, and to what of the bundle could not be shown. */
export async function openCopy(
  parts: BundleParts,
  bundle: Verified,
): Promise<{ project: Project; warnings: string[] }> {
  const { projects, logs, session, view, topology } = parts;
  const { facts, graphml } = bundle;
  const project: Project = { kind: 'bundle', name: facts.name, folder: bundle.place };
  const document = { version: PROJECT_VERSION, formats: bundle.work.formats };
  const spools: Spool[] = [];
  const discard = (): Promise<unknown> => Promise.allSettled(spools.map((spool) => spool.dispose()));
  try {
    await session.switchTo({ project, document }, await copyLog(parts, bundle, spools));
  } catch (cause) {
    await discard();
    throw explained(facts.fileName, cause);
  }
  const opened = logs.require();
  whenLeft(parts, project, facts.identity, () => Promise.all([discard(), parts.flags.forget(opened)]));

  const log = await bindingTo(opened);
  const indexes = await findPlaces(opened, bundle.work.places);
  const { work, leftOut } = renumber(bundle.work, (recordIndex) => indexes.get(recordIndex));
  const warnings = leftOut.map((name) => `Left out, as its record was not found: ${name}.`);
  if (log.records !== facts.records) warnings.push(`${facts.records} records were packed, but read as ${log.records}.`);
  if (logs.current.get() !== opened) throw new DOMException('Something else was opened meanwhile.', 'AbortError');

  const { charts, filters, focuses } = work;
  const [reports, walks] = [work.reports, work.walks].map((items) => items.map((item) => ({ ...item, log })));
  projects.use({ project, document: { ...document, charts, filters, focuses, reports, walks } });
  await parts.flags.loaded();
  await parts.flags.remove(parts.flags.all.get().map(({ recordIndex }) => recordIndex));
  await addFlags(parts.flags, work.flags);
  const warn = (error: unknown): void => void warnings.push(describeFailure(error).message);
  if (graphml !== undefined) await topology.graphml.openText(MEMBERS.graphml, graphml).catch(warn);
  await view.show(work.view, { replace: true }).catch(warn);
  return { project, warnings };
}

export async function addFlags(flags: Flags, added: Work['flags']): Promise<void> {
  const alike = new Map<string, Work['flags']>();
  for (const flag of added) {
    const key = JSON.stringify([flag.kind, flag.note, flag.fix]);
    alike.set(key, [...(alike.get(key) ?? []), flag]);
  }
  for (const group of alike.values()) {
    await flags.set(
      group.map(({ recordIndex }) => recordIndex),
      group[0]!,
    );
  }
}

async function copyLog({ bytes }: BundleParts, bundle: Verified, spools: Spool[]): Promise<LogRequest> {
  const { files, zone, format, dateOrder, extract } = bundle.manifest.log;
  const sources: LogRequest['sources'] = [];
  for (const file of files) {
    const spool = await bytes.createSpool();
    spools.push(spool);
    await unpackLog(file, bundle.members.get(file.path)!, spool);
    sources.push({
      kind: 'local',
      name: file.name,
      address: spool.address,
      bundle: bundle.facts.identity,
      inferred: file.inferred,
    });
  }
  const clocks = files.map((file) => ({
    file: file.name,
    zone: file.zone,
    offsetMs: file.offsetMs,
    modifiedMs: file.modifiedMs,
  }));
  return { sources, clocks, zone, format, dateOrder, extract };
}

/** The copy is needed for as long as the bundle is the project, or its files are part of the open log. */
function whenLeft(
  { projects, logs }: BundleParts,
  project: Project,
  identity: string,
  then: () => Promise<unknown>,
): void {
  const stops = [projects.current, logs.current].map((store) =>
    store.listen(() => {
      const sources = logs.current.get()?.request.sources ?? [];
      const isRead = sources.some((source) => source.kind === 'local' && source.bundle === identity);
      if (isRead || projects.current.get() === project) return;
      for (const stop of stops) stop();
      then().catch(() => {});
    }),
  );
}

/** From each record's index in the log that was packed to its index here. */
async function findPlaces({ log }: OpenedLog, places: Place[]): Promise<Map<number, number>> {
  const indexes = new Map<number, number>();
  for (const { recordIndex, file, byteOffset } of places) {
    const index = await log.locate({ kind: 'byte', file, byteOffset });
    const record = index === null ? undefined : await recordAt(log, index, { maxTextBytes: 1 });
    if (record?.byteOffset === byteOffset) indexes.set(recordIndex, record.index);
  }
  return indexes;
}
