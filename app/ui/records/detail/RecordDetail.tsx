import { type Component, createMemo, type JSX, Show, Suspense } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { allOf } from '../../../log/filter/filter.ts';
import type { LogRecord } from '../../../log/record.ts';
import { FlagEditor } from '../../flags/FlagEditor.tsx';
import { StateButton } from '../../shell/CommandButton.tsx';
import { useWorkspace } from '../../state/app.ts';
import { type Command, runCommand } from '../../state/commands.ts';
import { createLogQuery, useLog } from '../../state/open-log.ts';
import { useAtom } from '../../state/use-atom.ts';
import { recordClock } from '../../../log/time/clock-text.ts';
import { Button } from '../../widgets/Button.tsx';
import { Segmented } from '../../widgets/Field.tsx';
import { formatBytes, formatCount } from '../../widgets/figures.ts';
import { lazyNamed } from '../../widgets/lazy-named.ts';
import { ErrorState, Notice } from '../../widgets/States.tsx';
import { useRecordActions } from '../record-actions.ts';
import { InjectionBadge, LevelText } from '../RecordRow.tsx';
import { requestIdOf } from '../request.ts';
import { Changes } from './Changes.tsx';
import { Neighbours } from './Neighbours.tsx';
import { choosePart, chosenPart, type Part, PART_LABELS, partsOf } from './parts.ts';
import { FieldTable, RawText } from './RecordContents.tsx';
import './detail.css';

const PARTS: Record<Part, Component<{ record: LogRecord }>> = {
  nodes: lazyNamed(() => import('./Nodes.tsx'), 'Nodes'),
  fields: FieldTable,
  raw: RawText,
  around: Neighbours,
  changes: Changes,
};

export function RecordDetail(): JSX.Element {
  const { selected } = useLog();
  const actions = useRecordActions();
  return (
    <>
      <Show when={selected.error()}>
        <ErrorState title="This record could not be read" text={selected.error()}>
          <StateButton title="Try this record again" run={() => selected.retry()}>
            Try again
          </StateButton>
          <Button onClick={() => void runCommand(actions().close)}>Close</Button>
        </ErrorState>
      </Show>
      <Show when={selected.value()}>{(found) => <Detail record={found()} />}</Show>
    </>
  );
}

/** Its `text` shows where there is room for it. */
function ActionButton(props: { action: Command; text?: string; spot?: string; pressed?: boolean }): JSX.Element {
  return (
    <Button
      small
      variant="ghost"
      class={props.text ? '' : 'icon-button'}
      icon={props.action.icon}
      aria-label={props.action.title}
      aria-pressed={props.pressed}
      data-tip={props.action.title}
      data-keys={props.action.keys}
      data-spot={props.spot}
      onClick={() => void runCommand(props.action)}
    >
      <Show when={props.text}>
        <span class="when-wide">{props.text}</span>
      </Show>
    </Button>
  );
}

function Detail(props: { record: LogRecord }): JSX.Element {
  const workspace = useWorkspace();
  const open = useLog();
  const flags = useAtom(workspace.flags.all);
  const injections = useAtom(workspace.injectionMarks);
  const actions = useRecordActions();
  const index = createMemo(() => props.record.index);
  const flag = createMemo(() => flags().find(({ recordIndex }) => recordIndex === index()));
  const request = createMemo(() => requestIdOf(props.record));
  const clock = createMemo(() => recordClock(props.record, open.zone));
  const format = createMemo(() => open.state().files.find(({ name }) => name === props.record.file)?.format);
  const parts = createMemo(() => partsOf(format()).map((value) => ({ value, label: PART_LABELS[value] })));
  const part = createMemo(() => (partsOf(format()).includes(chosenPart()) ? chosenPart() : 'fields'));
  const matches = createLogQuery((log, filter, options) =>
    log.count({ filter: allOf({ kind: 'indexes', first: index(), last: index() }, filter()) }, options),
  );

  return (
    <>
      <div class="toolbar detail-head">
        <h2 class="figure">#{formatCount(index())}</h2>
        <Segmented label="Part of the record" value={part()} options={parts()} onChange={choosePart} />
        <span class="grow" />
        <Show when={request()}>
          <ActionButton action={actions().follow} text="Follow this request" />
        </Show>
        <ActionButton action={actions().ask} text="Ask about this" spot="toolbar:explain" />
        <Show when={request() || format() === 'fluxtion'}>
          <ActionButton action={actions().path} />
        </Show>
        <ActionButton action={actions().flag} spot="toolbar:flag" pressed={Boolean(flag())} />
        <ActionButton action={actions().copy} />
        <ActionButton action={actions().close} />
      </div>
      <Show when={flag()}>{(found) => <FlagEditor flag={found()} />}</Show>
      <div class="detail-body" tabindex="0" role="group" aria-label={PART_LABELS[part()]}>
        <p class="detail-facts">
          <LevelText level={props.record.level} />
          <span class="mono">{clock() ? `${clock()!.date} ${clock()!.time}` : 'No time'}</span>
          <span class="truncate">{props.record.file}</span>
          <Show when={injections().get(index())}>{(marks) => <InjectionBadge marks={marks()} />}</Show>
          <Show when={matches.value() === 0 && !matches.pending()}>
            <span class="badge">outside the filter</span>
          </Show>
        </p>
        <Show when={props.record.problem}>{(problem) => <Notice tone="warning">{problem()}</Notice>}</Show>
        <Show when={props.record.clippedBytes}>
          {(bytes) => (
            <Notice>
              This record is long, so its last {formatBytes(bytes())} are not shown. Search, copy and export use all of
              it.
            </Notice>
          )}
        </Show>
        <Suspense>
          <Dynamic component={PARTS[part()]} record={props.record} />
        </Suspense>
      </div>
    </>
  );
}
