// The folders that the user has confirmed, by real path and by profile.
import { atom, type ReadableAtom } from 'nanostores';
import * as z from 'zod';
import { type Profile, profile as profileSchema } from '../../../protocol/claude-events.ts';
import type { FolderReport } from '../../../protocol/folder.ts';
import type { Store } from '../../store/store.ts';
import type { ConfirmedFolder } from '../assistant.ts';
import type { Questions } from '../questions.ts';
import { trustQuestion } from './trust-question.ts';

const confirmationSchema = z.object({
  version: z.literal(1),
  path: z.string(),
  profile: profileSchema,
  confirmedAt: z.number(),
  fingerprint: z.string(),
  files: z.record(z.string(), z.string()),
});
type Confirmation = z.infer<typeof confirmationSchema>;

export interface Trust {
  readonly folders: ReadableAtom<ConfirmedFolder[]>;
  /** Whether Claude Code may start in the folder as it is now. Asks, unless the user has said so before. */
  confirm(report: FolderReport, profile: Profile, beforeAsking: () => Promise<void>): Promise<boolean>;
  revoke(folder: ConfirmedFolder): Promise<void>;
}

const keyOf = ({ profile, path }: Pick<ConfirmedFolder, 'profile' | 'path'>): string => `${profile} ${path}`;

export async function openTrust(store: Store, questions: Questions): Promise<Trust> {
  const folders = atom<Confirmation[]>([]);
  async function load(): Promise<void> {
    const rows = await store.list('folders');
    folders.set(rows.flatMap(({ value }) => confirmationSchema.safeParse(value).data ?? []));
  }
  await load();
  store.watch((table) => table === 'folders' && void load());

  return {
    folders,
    async confirm(report, profile, beforeAsking) {
      const { path, fingerprint, files } = report;
      const earlier = folders.get().find((folder) => folder.profile === profile && folder.path === path);
      if (earlier && (profile === 'safe' || earlier.fingerprint === fingerprint)) return true;
      await beforeAsking();
      if ((await questions.ask(trustQuestion(report, profile, earlier?.files))).choice !== 'trust') return false;
      const confirmation: Confirmation = { version: 1, path, profile, confirmedAt: Date.now(), fingerprint, files };
      await store.put('folders', keyOf(confirmation), confirmation);
      await load();
      return true;
    },
    async revoke(folder) {
      folders.set(folders.get().filter((each) => keyOf(each) !== keyOf(folder)));
      await store.delete('folders', keyOf(folder));
    },
  };
}
