import X from 'lucide-solid/icons/x';
import { createMemo, createSignal, For, type JSX, Match, Show, Switch } from 'solid-js';
import { helperAway } from '../../link/channel.ts';
import type { Offer } from '../../workspace/session.ts';
import { BundleNotice } from '../bundles/BundleNotice.tsx';
import { ClusterOffer } from '../cluster/ClusterOffer.tsx';
import { askPermission, needsPermission } from '../opening/local-files.ts';
import { addSources } from '../opening/open-logs.ts';
import { changeProject } from '../opening/projects.ts';
import { TourNotice } from '../pointing/TourNotice.tsx';
import { UpdateNotice } from '../pwa/UpdateNotice.tsx';
import { ProposalNotice } from '../setup/ProposalNotice.tsx';
import { useApp } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useCurrentLog } from '../state/open-log.ts';
import { createQuery } from '../state/query.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { counted } from '../widgets/figures.ts';
import { ErrorNotice, Notice } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { CommandButton } from './CommandButton.tsx';

const NOTICES_AT_FIRST = 2;

/** What the user should know before trusting the view: about the helper, the disk, the project and the log. */
export function Banners(): JSX.Element {
  const { link, workspace } = useApp();
  const helper = useAtom(link.state);
  const current = useCurrentLog();
  const storeProblem = useAtom(workspace.store.problem);
  const sessionProblem = useAtom(workspace.session.problem);
  const projectProblems = useAtom(workspace.projects.problems);
  const recent = useAtom(workspace.recent);
  const last = createMemo(() => (sessionProblem() && !current() ? recent().logs[0] : undefined));
  const awaitsPermission = createQuery(() => last() && needsPermission(last()!.request));
  const offers = useAtom(workspace.session.offers);
  const [dismissed, setDismissed] = createSignal<string[]>([]);
  const [showsAll, setShowsAll] = createSignal(false);
  // Once the helper is away, all that a log which it serves has to add is that, and one banner says so already.
  const isCutOff = (): boolean =>
    helper().status === 'away' && current()?.request.sources.every(({ kind }) => kind !== 'local') === true;
  const notices = createMemo<string[]>((last) => (isCutOff() ? last : (current()?.state().notices ?? [])), []);
  const isRemark = (text: string): boolean => current()?.state().remarks?.includes(text) === true;
  function isHelperNews(text: string): boolean {
    const now = helper();
    return text === (now.status === 'refused' ? now : helperAway()).message;
  }
  const warnings = (): string[] =>
    [
      awaitsPermission.pending() || awaitsPermission.value() ? [] : (sessionProblem() ?? []),
      projectProblems(),
      notices(),
    ]
      .flat()
      .filter((text) => !isHelperNews(text) && !isRemark(text) && !dismissed().includes(text));
  const hiddenCount = (): number => (showsAll() ? 0 : Math.max(0, warnings().length - NOTICES_AT_FIRST));
  workspace.logs.current.listen(() => setDismissed([]));

  async function resume(): Promise<void> {
    await askPermission(last()!.request);
    await workspace.session.restore();
  }

  function dismissAll(): void {
    setDismissed([...dismissed(), ...warnings()]);
    for (const offer of offers()) workspace.session.dismiss(offer);
  }
  registerCommands(() => [
    { group: 'Window', title: 'Show all warnings', disabled: hiddenCount() === 0, run: () => setShowsAll(true) },
    {
      group: 'Window',
      title: 'Dismiss the warnings and offers',
      icon: X,
      disabled: warnings().length + offers().length === 0,
      run: dismissAll,
    },
  ]);

  return (
    <div class="banners">
      <HelperNotice />
      <UpdateNotice />
      <ErrorNotice text={storeProblem()} />
      <Show when={awaitsPermission.value()}>
        <Notice
          actions={
            <CommandButton group="Open" title="Allow and reopen" hint={last()?.name} run={resume}>
              Allow and reopen
            </CommandButton>
          }
        >
          The browser needs your word to read {last()?.name} again.
        </Notice>
      </Show>
      <Show when={current()?.state().error}>
        {(text) => (
          <Notice
            tone="danger"
            actions={
              <Button small onClick={() => void attempt(() => workspace.session.reread({}))}>
                Read it again
              </Button>
            }
          >
            {text()}
          </Notice>
        )}
      </Show>
      <For each={warnings().slice(0, warnings().length - hiddenCount())}>
        {(text, position) => (
          <Notice
            tone="warning"
            actions={
              <>
                <Show when={hiddenCount() > 0 && position() === NOTICES_AT_FIRST - 1}>
                  <Button small onClick={() => setShowsAll(true)}>
                    Show {counted(hiddenCount(), 'other')}
                  </Button>
                </Show>
                <IconButton small icon={X} label="Dismiss" onClick={() => setDismissed([...dismissed(), text])} />
              </>
            }
          >
            {text}
          </Notice>
        )}
      </For>
      <For each={offers()}>
        {(offer) => (offer.kind === 'cluster' ? <ClusterOffer offer={offer} /> : <OfferNotice offer={offer} />)}
      </For>
      <BundleNotice />
      <ProposalNotice />
      <TourNotice />
    </div>
  );
}

function HelperNotice(): JSX.Element {
  const { link } = useApp();
  const state = useAtom(link.state);
  const refusal = (): { reason: string; message: string } | undefined => {
    const now = state();
    return now.status === 'refused' ? now : undefined;
  };
  return (
    <Switch>
      <Match when={state().status === 'away'}>
        <Notice tone="warning">
          The helper is not running. Dropped files and past conversations still work. For the rest, run{' '}
          <code>inquest</code> in a terminal: this window reconnects by itself.
        </Notice>
      </Match>
      <Match when={refusal()}>
        {(refused) => (
          <Notice
            tone={refused().reason === 'unpaired' ? 'warning' : 'danger'}
            actions={
              <Show when={refused().reason === 'signer'}>
                <CommandButton
                  group="Window"
                  title="Accept this helper"
                  warning={refused().message}
                  run={() => link.acceptSigner()}
                >
                  Accept this helper
                </CommandButton>
              </Show>
            }
          >
            {refused().message}
          </Notice>
        )}
      </Match>
    </Switch>
  );
}

function OfferNotice(props: { offer: Offer }): JSX.Element {
  const app = useApp();
  const { session, logs } = app.workspace;
  const { kind, path } = props.offer;
  const accept = (): Promise<void> =>
    kind === 'project'
      ? changeProject(app, () => session.openProject(path, logs.current.get()?.request))
      : addSources(app.workspace, [{ kind: 'path', path }]);
  return (
    <Notice
      actions={
        <>
          <CommandButton
            group="Project"
            title={kind === 'project' ? 'Open the project around this log' : 'Open the project’s other log too'}
            hint={path}
            warning={kind === 'project' ? undefined : `It lies outside the project’s folder: ${path}`}
            run={accept}
          >
            {kind === 'project' ? 'Open the project' : 'Open it too'}
          </CommandButton>
          <IconButton small icon={X} label="Dismiss" onClick={() => session.dismiss(props.offer)} />
        </>
      }
    >
      {kind === 'project' ? 'This log lies in a project: ' : 'The project names a log outside its folder: '}
      <code>{path}</code>
    </Notice>
  );
}
