import Copy from 'lucide-solid/icons/copy';
import Flag from 'lucide-solid/icons/flag';
import Route from 'lucide-solid/icons/route';
import Sparkles from 'lucide-solid/icons/sparkles';
import Waypoints from 'lucide-solid/icons/waypoints';
import X from 'lucide-solid/icons/x';
import { createMemo, type JSX, Show, Suspense } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { allOf } from '../../../log/filter/filter.ts';
import type { LogRecord } from '../../../log/record.ts';
import { recordAt } from '../../../log/records-at.ts';
import { FLAG_NOTE_ID, FlagEditor } from '../../flags/FlagEditor.tsx';
import { removeFlag } from '../../flags/remove-flag.ts';
import { askAbout } from '../../assistant/ask-about.ts';
import { useWorkspace } from '../../state/app.ts';
import { registerCommands } from '../../state/commands.ts';
import { createLogQuery, useLog } from '../../state/open-log.ts';
import { createPreference } from '../../state/preference.ts';
import { createQuery } from '../../state/query.ts';
import { useAtom } from '../../state/use-atom.ts';
import { recordClock } from '../../../log/time/clock-text.ts';
import { Button, IconButton } from '../../widgets/Button.tsx';
import { Segmented } from '../../widgets/Field.tsx';
import { formatBytes, formatCount } from '../../widgets/figures.ts';
import { lazyNamed } from '../../widgets/lazy-named.ts';
import { ErrorState, Notice } from '../../widgets/States.tsx';
import { attempt, copyText } from '../../widgets/Toasts.tsx';
import { InjectionBadge, LevelText } from '../RecordRow.tsx';
import { followRequest, requestIdOf } from '../request.ts';
import { Changes } from './Changes.tsx';
import { Neighbours } from './Neighbours.tsx';
import { FieldTable, RawText } from './RecordContents.tsx';
import './detail.css';

/** A browser takes seconds to lay out a line of megabytes. */
const DETAIL_TEXT_BYTES = 40_000;

const PARTS = {
  nodes: { label: 'Nodes', component: lazyNamed(() => import('./Nodes.tsx'), 'Nodes') },
  fields: { label: 'Fields', component: FieldTable },
  raw: { label: 'Raw', component: RawText },
  around: { label: 'Around it', component: Neighbours },
  changes: { label: 'Changes', component: Changes },
};
type Part = keyof typeof PARTS;

export function RecordDetail(): JSX.Element {
  const { view } = useWorkspace();
  const open = useLog();
  const selected = createMemo(() => open.view().selected);
  const generation = createMemo(() => open.state().generation);
  const record = createQuery(({ signal }) => {
    generation();
    return selected() === null
      ? undefined
      : recordAt(open.log, selected()!, { signal, partial: true, maxTextBytes: DETAIL_TEXT_BYTES });
  });
  const close = (): Promise<void> => view.show({ selected: null }, { replace: true });
  registerCommands(() => [{ group: 'Record', title: 'Close the record', icon: X, keys: 'escape', run: close }]);

  return (
    <>
      <Show when={record.error()}>
        <ErrorState title="This record could not be read" text={record.error()}>
          <Button onClick={() => void close()}>Close</Button>
        </ErrorState>
      </Show>
      <Show when={record.value()}>{(found) => <Detail record={found()} onClose={() => void close()} />}</Show>
    </>
  );
}

function Detail(props: { record: LogRecord; onClose: () => void }): JSX.Element {
  const workspace = useWorkspace();
  const open = useLog();
  const flags = useAtom(workspace.flags.all);
  const injections = useAtom(workspace.injectionMarks);
  const [chosenPart, setPart] = createPreference<Part>('detail-part', 'nodes');
  const index = createMemo(() => props.record.index);
  const flag = createMemo(() => flags().find(({ recordIndex }) => recordIndex === index()));
  const request = createMemo(() => requestIdOf(props.record));
  const clock = createMemo(() => recordClock(props.record, open.zone));
  const isAudit = createMemo(() =>
    open.state().files.some(({ name, format }) => name === props.record.file && format === 'fluxtion'),
  );
  const parts = createMemo(() => (Object.keys(PARTS) as Part[]).filter((name) => name !== 'nodes' || isAudit()));
  const part = createMemo(() => (parts().includes(chosenPart()) ? chosenPart() : 'fields'));
  const matches = createLogQuery((log, filter, options) =>
    log.count({ filter: allOf({ kind: 'indexes', first: index(), last: index() }, filter()) }, options),
  );

  async function toggleFlag(): Promise<void> {
    if (flag()) return removeFlag(workspace, flag()!);
    // The flag shows before it is stored, and what is typed meanwhile must not be taken for shortcuts.
    const stop = workspace.flags.all.listen(() => queueMicrotask(() => document.getElementById(FLAG_NOTE_ID)?.focus()));
    await workspace.flags.set([index()], {}).finally(stop);
  }
  const follow = (): Promise<void> => followRequest(workspace, open, request()!);
  const showPath = (): Promise<void> => workspace.topology.show({ sync: true });
  const hasPath = (): boolean => isAudit() || request() !== undefined;
  const ask = (): void => askAbout({ kind: 'record', index: index() });
  const copy = async (): Promise<void> =>
    copyText((await recordAt(open.log, index(), { partial: true })).text, 'the record');

  registerCommands(() => [
    { group: 'Record', title: flag() ? 'Remove the flag' : 'Flag this record', icon: Flag, keys: 'f', run: toggleFlag },
    { group: 'Record', title: 'Follow this request', icon: Route, keys: 'r', disabled: !request(), run: follow },
    { group: 'Record', title: 'Show its path in the topology', icon: Waypoints, disabled: !hasPath(), run: showPath },
    { group: 'Record', title: 'Ask about this record', icon: Sparkles, keys: 'shift+a', run: ask },
    { group: 'Record', title: 'Copy this record', icon: Copy, keys: 'y', run: copy },
    ...parts().map((name) => ({
      group: 'Record',
      title: `Record detail: ${PARTS[name].label}`,
      run: () => setPart(name),
    })),
  ]);

  return (
    <>
      <div class="toolbar detail-head">
        <h2 class="figure">#{formatCount(index())}</h2>
        <Segmented
          label="Part of the record"
          value={part()}
          options={parts().map((value) => ({ value, label: PARTS[value].label }))}
          onChange={setPart}
        />
        <span class="grow" />
        <Show when={request()}>
          <Button
            small
            variant="ghost"
            icon={Route}
            aria-label="Follow this request"
            data-tip={`Show every record of ${request()?.id}`}
            data-keys="r"
            onClick={() => void attempt(follow)}
          >
            <span class="when-wide">Follow this request</span>
          </Button>
        </Show>
        <Button
          small
          variant="ghost"
          icon={Sparkles}
          aria-label="Ask about this"
          data-spot="toolbar:explain"
          data-tip="Attach this record to a question"
          data-keys="shift+a"
          onClick={ask}
        >
          <span class="when-wide">Ask about this</span>
        </Button>
        <Show when={hasPath()}>
          <IconButton
            small
            icon={Waypoints}
            label="Show its path in the topology"
            onClick={() => void attempt(showPath)}
          />
        </Show>
        <IconButton
          small
          icon={Flag}
          label="Flag this record"
          keys="f"
          data-spot="toolbar:flag"
          aria-pressed={Boolean(flag())}
          onClick={() => void attempt(toggleFlag)}
        />
        <IconButton small icon={Copy} label="Copy this record" keys="y" onClick={() => void attempt(copy)} />
        <IconButton small icon={X} label="Close the record" keys="escape" onClick={props.onClose} />
      </div>
      <Show when={flag()}>{(found) => <FlagEditor flag={found()} />}</Show>
      <div class="detail-body" tabindex="0" role="group" aria-label={PARTS[part()].label}>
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
          <Dynamic component={PARTS[part()].component} record={props.record} />
        </Suspense>
      </div>
    </>
  );
}
