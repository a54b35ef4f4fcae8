import { atom, type WritableAtom } from 'nanostores';
import type * as z from 'zod';
import { createFiles, type Files } from '../link/files.ts';
import type { Link } from '../link/link.ts';
import type { ByteAccess } from '../log/bytes.ts';
import type { ClusterAccess } from '../log/cluster/cluster-log.ts';
import type { Log, MaskSettings } from '../log/log.ts';
import type { CustomFormat, LogFile, OpenOptions } from '../log/source.ts';
import { loadMaskKey } from '../store/mask-key.ts';
import type { Settings } from '../store/settings.ts';
import type { Store } from '../store/store.ts';
import type { StoredValue } from '../store/stored-value.ts';
import { type Changes, createChanges } from './changes.ts';
import { accessThrough } from './clusters.ts';
import { createFlags, type Flags } from './flags.ts';
import { createLogSlot, type LogSlot } from './log-slot.ts';
import { type Memory, openMemory } from './memory.ts';
import { customFormatsSchema, savedFiltersSchema } from './project-file.ts';
import { createProjects, type Projects, type Section } from './projects.ts';
import { createSession, type Session, type SessionParts } from './session.ts';
import { createStartLog } from './start-log.ts';
import { createViewer, type Viewer } from './viewer.ts';

/** What differs between the window and scripted mode. */
export interface Platform {
  link: Link;
  store: Store;
  settings: StoredValue<Settings>;
  openLog: (files: LogFile[], options: OpenOptions) => Log;
  bytes: ByteAccess;
  /** A cluster's records are masked on this thread, where a file's are masked by its workers. */
  loadMasker: ClusterAccess['loadMasker'];
  /** The zone of times that state none, unless a request gives another. */
  defaultZone: string;
  /** Only a window remembers where its user left off, and can be pointed at or pictured. */
  hasWindow: boolean;
}

/** The parts of the workspace that its features are built on. */
export interface Core extends Pick<Platform, 'link' | 'store' | 'settings' | 'bytes' | 'hasWindow'> {
  files: Files;
  logs: LogSlot;
  /** A second log, to compare the first with. */
  baseline: LogSlot;
  view: Viewer;
  flags: Flags;
  changes: Changes;
  projects: Projects;
  session: Session;
  recent: Memory['recent'];
  forgetRecent: Memory['forgetRecent'];
  savedFilters: Section<z.infer<typeof savedFiltersSchema>>;
  customFormats: Section<CustomFormat[]>;
  /** Undefined while masking is off. */
  maskSettings(): MaskSettings | undefined;
  /** For what leaves the machine, which is masked even while masking for models is off. */
  forcedMaskSettings(): MaskSettings;
  /** Masks text that is copied unasked into the project's file, which people commit. Filters accept its placeholders. */
  loadProjectMask(): Promise<(text: string) => string>;
  /** For each record of the open log that was handed to a model and reads like an instruction to one: why. */
  injectionMarks: WritableAtom<ReadonlyMap<number, string[]>>;
  /** What the assistant is doing, in the words that its composer shows. */
  assistantActivity: WritableAtom<string | null>;
}

export async function openCore(platform: Platform, openBundle: SessionParts['openBundle']): Promise<Core> {
  const { link, store, settings, openLog, bytes, defaultZone, hasWindow } = platform;
  const files = createFiles(link);
  const lasting = hasWindow ? store : null;
  const projects = createProjects(files, lasting);
  const formats = projects.section('formats', customFormatsSchema);
  const clusterAccess = accessThrough(link, platform.loadMasker);
  const start = createStartLog({
    clusterAccess,
    files,
    openLog,
    defaultZone,
    customFormats: () => formats.value.get(),
  });
  const logs = createLogSlot(start, 'No log is open. Open one first.');
  const baseline = createLogSlot(start, 'No baseline log is open. Open one to compare with first.');

  const key = await loadMaskKey(store);
  const forcedMaskSettings = (): MaskSettings => ({ key, personalData: settings.value.get().maskPersonalData });
  const maskSettings = (): MaskSettings | undefined =>
    settings.value.get().maskSecrets ? forcedMaskSettings() : undefined;

  const view = createViewer(logs, maskSettings);
  const flags = createFlags(logs, store);
  const injectionMarks = atom<ReadonlyMap<number, string[]>>(new Map());
  logs.current.listen(() => injectionMarks.set(new Map()));
  const memory = await openMemory(lasting, { logs, view, projects });
  projects.use(await projects.loadNone());

  return {
    link,
    store,
    settings,
    bytes,
    hasWindow,
    files,
    logs,
    baseline,
    view,
    flags,
    projects,
    maskSettings,
    forcedMaskSettings,
    async loadProjectMask() {
      const mask = maskSettings();
      const masker = mask && (await platform.loadMasker(mask));
      return (text) => masker?.mask(text) ?? text;
    },
    injectionMarks,
    changes: createChanges(logs, view, flags),
    session: createSession({ link, files, logs, baseline, view, projects, memory, openBundle }),
    recent: memory.recent,
    forgetRecent: memory.forgetRecent,
    savedFilters: projects.section('filters', savedFiltersSchema),
    customFormats: formats,
    assistantActivity: atom<string | null>(null),
  };
}
