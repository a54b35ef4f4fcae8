import Clock from 'lucide-solid/icons/clock';
import FileUp from 'lucide-solid/icons/file-up';
import GitCompareArrows from 'lucide-solid/icons/git-compare-arrows';
import HardDrive from 'lucide-solid/icons/hard-drive';
import X from 'lucide-solid/icons/x';
import { createMemo, type JSX, Match, Show, Switch } from 'solid-js';
import type { Change } from '../../log/compare/change.ts';
import { addTerm } from '../../log/filter/write.ts';
import { WHOLE_LOG } from '../../workspace/scope.ts';
import { pickLocalFiles } from '../opening/local-files.ts';
import { browseForBaseline, openBaseline } from '../opening/open-logs.ts';
import { askForRange } from '../reading/show-dialogs.tsx';
import { focusRecords } from '../records/focus.ts';
import { CommandButton, StateButton } from '../shell/CommandButton.tsx';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { CANCELLED, createQuery } from '../state/query.ts';
import { useAtom } from '../state/use-atom.ts';
import { WithLog } from '../state/WithLog.tsx';
import { describeRange } from '../../log/time/clock-text.ts';
import type { Bounds } from '../timeline/bounds.ts';
import { RangeDialog } from '../timeline/RangeDialog.tsx';
import { Button, IconButton } from '../widgets/Button.tsx';
import { showDialog } from '../widgets/Dialog.tsx';
import { Segmented } from '../widgets/Field.tsx';
import { EmptyState, ErrorState, LoadingState } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { comparePane } from './against.ts';
import { ChangeList } from './ChangeList.tsx';
import { compareSides, otherRange } from './sides.ts';

const AGAINST = [
  { value: 'rest', label: 'The rest' },
  { value: 'range', label: 'Another time' },
  { value: 'baseline', label: 'Another log' },
] as const;

export function CompareTab(): JSX.Element {
  const workspace = useWorkspace();
  const open = useLog();
  const pane = comparePane(workspace.view);
  const against = useAtom(pane.state);
  const baseline = useAtom(workspace.baseline.current);
  const opening = useAtom(workspace.baseline.opening);
  const scope = createMemo(() => open.view().scope);
  const mode = createMemo(() => against().against);
  const range = (): Bounds | undefined => otherRange(against(), scope(), open.state().lastMs);
  const comparison = createQuery((running) =>
    compareSides(
      { against: against(), opened: open, baseline: baseline(), scope: scope(), shown: open.shown() },
      { ...running, mask: running.mask ?? open.shown().mask },
    ),
  );

  const describe = ({ from, to }: Bounds): string =>
    describeRange(from ?? open.state().firstMs ?? 0, Math.ceil(to ?? open.state().lastMs ?? 0), open.zone);
  const pickRange = (): Promise<void> =>
    showDialog((close) => (
      <WithLog>
        <RangeDialog
          title="Compare with this time"
          bounds={range() ?? WHOLE_LOG}
          apply={(bounds) => pane.show({ against: 'range', range: bounds })}
          close={close}
        />
      </WithLog>
    ));

  /** Records of the other log cannot be shown here. */
  const canShow = ({ side }: Change): boolean => side === 'after' || mode() !== 'baseline';
  async function show({ filter, side }: Change): Promise<void> {
    const { from, to } = side === 'after' ? scope() : mode() === 'range' ? range()! : WHOLE_LOG;
    const kept = side === 'before' && !open.isZoomed() ? '' : open.shown().text;
    await workspace.view.show({
      tab: 'records',
      selected: null,
      scope: { ...WHOLE_LOG, from, to, where: addTerm(kept, filter) },
    });
    focusRecords();
  }

  const tryAgain = (): JSX.Element => (
    <StateButton title="Try the comparison again" run={() => comparison.retry()}>
      Try again
    </StateButton>
  );

  return (
    <>
      <div class="toolbar">
        <span class="muted compare-lead">Compare this view with</span>
        <Segmented
          label="Compare this view with"
          value={mode()}
          options={AGAINST}
          onChange={(value) => void pane.show({ ...against(), against: value })}
        />
        <Show when={mode() === 'range' && open.isZoomed()}>
          <CommandButton
            variant="ghost"
            icon={Clock}
            class="figure"
            group="Filter"
            title="Choose the time to compare with…"
            run={pickRange}
          >
            {range() ? describe(range()!) : 'Choose a time…'}
          </CommandButton>
        </Show>
        <Show when={mode() === 'baseline' && baseline()}>
          <strong class="truncate">{baseline()?.name}</strong>
          <IconButton
            small
            icon={X}
            label="Close the other log"
            onClick={() => void attempt(() => workspace.baseline.close())}
          />
        </Show>
      </div>
      <Switch>
        <Match when={opening()}>
          <LoadingState text={`Opening ${opening()?.name}`}>
            <StateButton title="Cancel opening the other log" run={() => workspace.baseline.cancel()}>
              Cancel
            </StateButton>
          </LoadingState>
        </Match>
        <Match when={comparison.pending()}>
          <LoadingState text="Comparing" share={comparison.progress()}>
            <StateButton title="Cancel the comparison" run={() => comparison.cancel()}>
              Cancel
            </StateButton>
          </LoadingState>
        </Match>
        <Match when={comparison.error() === CANCELLED}>
          <EmptyState
            icon={GitCompareArrows}
            title="The comparison was cancelled"
            text="A shorter time is quicker to compare."
          >
            {tryAgain()}
          </EmptyState>
        </Match>
        <Match when={comparison.error()}>
          <ErrorState title="These could not be compared" text={comparison.error()}>
            {tryAgain()}
          </ErrorState>
        </Match>
        <Match when={comparison.value()} keyed>
          {(found) => (
            <ChangeList
              comparison={found}
              otherName={AGAINST.find(({ value }) => value === mode())!.label.replace('Another', 'Other')}
              canShow={canShow}
              onShow={show}
            />
          )}
        </Match>
        <Match when={mode() === 'baseline'}>
          <EmptyState
            icon={GitCompareArrows}
            title="Compare with a healthy run"
            text="Open a log from when things worked, to see which messages are new or gone and which numbers have moved."
          >
            <CommandButton
              small={false}
              icon={FileUp}
              group="Log"
              title="Open files to compare with…"
              run={async () => openBaseline(workspace, await pickLocalFiles())}
            >
              Open files…
            </CommandButton>
            <Button icon={HardDrive} onClick={() => void attempt(() => browseForBaseline(workspace))}>
              Browse this machine…
            </Button>
          </EmptyState>
        </Match>
        <Match when>
          <EmptyState
            icon={GitCompareArrows}
            title="Select something to explain"
            text={`Drag over a spike in the histogram${mode() === 'rest' ? ', or type a filter,' : ''} to see which messages and values set it apart.`}
          >
            <Button icon={Clock} disabled={open.state().firstMs === null} onClick={() => void askForRange()}>
              Set the time range…
            </Button>
          </EmptyState>
        </Match>
      </Switch>
    </>
  );
}
