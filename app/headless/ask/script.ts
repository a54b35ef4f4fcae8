// The options of `inquest ask` in the place of a window's settings and questions.
import { atom } from 'nanostores';
import type { ConfirmedFolder } from '../../assistant/assistant.ts';
import { describeProfile, setupFrom } from '../../assistant/conversation/setup.ts';
import type { Script } from '../../assistant/open-assistant.ts';
import { type AssistantSettings, settingsSchema } from '../../assistant/settings.ts';
import { whyNotContinued } from '../../assistant/starting/starter.ts';
import { loadTranscript, type Transcript } from '../../assistant/transcript/transcript-store.ts';
import { trustQuestion } from '../../assistant/starting/trust-question.ts';
import type { Trust } from '../../assistant/starting/trust.ts';
import { verbNameOf } from '../../verbs/tools.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { AskFlags } from './flags.ts';

/** Nothing is remembered, so that a script behaves the same on every machine. */
function trustByOption({ trust }: AskFlags): Trust {
  const folders = atom<ConfirmedFolder[]>([]);
  return {
    folders,
    revoke: async () => folders.set([]),
    async confirm(report, profile) {
      if (profile === 'full' ? trust === report.fingerprint : report.scratch || trust !== undefined) {
        folders.set([{ path: report.path, profile, confirmedAt: Date.now() }]);
        return true;
      }
      const { paragraphs, path, lists = [] } = trustQuestion(report, profile);
      const brings = lists.flatMap(({ heading, items }) => [`${heading}:`, ...items.map((item) => `  ${item}`)]);
      console.error([...paragraphs, `  ${path}`, ...brings].join('\n'));
      const option = profile === 'full' ? `--trust ${report.fingerprint}` : '--trust';
      const problem = typeof trust === 'string' ? 'is not as it was when you took that fingerprint' : 'is not trusted';
      throw new Error(`The folder ${problem}, so nothing was started. If you trust it, add ${option}`);
    },
  };
}

async function resumed(id: string, { store }: Workspace): Promise<Transcript> {
  const transcript = await loadTranscript(store, id);
  if (!transcript) throw new Error(`There is no conversation ${id}. Use the id that an earlier inquest ask printed.`);
  return transcript;
}

function requireContinuable({ saved }: Transcript, settings: AssistantSettings, folder: string | null): void {
  const why = whyNotContinued(saved, setupFrom(settings, folder));
  if (why === undefined) return;
  const began = saved.setup
    ? `${describeProfile(saved.setup)} in ${saved.setup.folder ?? 'the scratch folder'}`
    : '--in-app';
  throw new Error(
    `That conversation cannot go on, because ${why}. It used ${began}. Give the same options, or leave out --resume.`,
  );
}

export async function scriptFrom(flags: AskFlags, workspace: Workspace): Promise<Script> {
  const folder = flags.folder === undefined ? null : (await workspace.files.grant(flags.folder, 'project')).path;
  const resume = flags.resume === undefined ? undefined : await resumed(flags.resume, workspace);
  const value = atom(
    settingsSchema.parse({
      mode: flags.inApp ? 'in-app' : (flags.profile ?? 'safe'),
      fullMode: flags.mode,
      model: flags.model ?? resume?.saved.setup?.model,
      inAppModel: flags.model,
      maxUsd: flags.maxUsd ?? resume?.saved.setup?.maxUsd,
    }),
  );
  if (resume) requireContinuable(resume, value.get(), folder);
  return {
    folder,
    resume,
    settings: { value, update: async (change) => value.set({ ...value.get(), ...change }) },
    trust: trustByOption(flags),
    preapproved: (flags.approve ?? []).map(verbNameOf),
  };
}
