import { type Accessor, createContext, createMemo, useContext } from 'solid-js';
import type { Filter } from '../../log/filter/filter.ts';
import type { FieldInfo, Log, LogState, QueryOptions } from '../../log/log.ts';
import type { LogRecord } from '../../log/record.ts';
import { recordAt } from '../../log/records-at.ts';
import type { OpenedLog } from '../../workspace/log-slot.ts';
import type { View } from '../../workspace/view.ts';
import type { Shown } from '../../workspace/viewer.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { behindVeil } from '../pointing/veil.ts';
import { isBounded } from '../timeline/bounds.ts';
import { useApp } from './app.ts';
import { createHeadStart, type HeadStart } from './head-start.ts';
import { createQuery, type Query } from './query.ts';
import { useAtom } from './use-atom.ts';

/** A browser takes seconds to lay out a line of megabytes. */
const SELECTED_TEXT_BYTES = 40_000;

/** The open log as components see it. Whatever is under its provider is built afresh for each log. */
export interface OpenLog extends OpenedLog {
  state: Accessor<LogState>;
  view: Accessor<View>;
  shown: Accessor<Shown>;
  fields: Accessor<FieldInfo[]>;
  fieldsError: Accessor<string | undefined>;
  isZoomed: Accessor<boolean>;
  selected: Query<LogRecord>;
  headStart: HeadStart;
}

export const CurrentLogContext = createContext<Accessor<OpenLog | null>>();
export const OpenLogContext = createContext<OpenLog>();

/** For components that are there with or without a log. */
export const useCurrentLog = (): Accessor<OpenLog | null> => useContext(CurrentLogContext)!;

/** For components under a `WithLog`, as every tab is. */
export const useLog = (): OpenLog => useContext(OpenLogContext)!;

export function createOpenLog(opened: OpenedLog, workspace: Workspace): OpenLog {
  const log = behindVeil(opened.log);
  const state = useAtom(log.state);
  const stage = createMemo(() => `${state().phase} ${state().generation} ${Math.floor(Math.log2(state().records))}`);
  const fields = createQuery(({ signal }) => log.fields({ signal, partial: true }), stage);
  const view = useAtom(workspace.view.current);
  const shown = useAtom(workspace.view.shown);
  const selectedIndex = createMemo(() => view().selected);
  const generation = createMemo(() => state().generation);
  const selected = createQuery(({ signal }) => {
    generation();
    const index = selectedIndex();
    return index === null
      ? undefined
      : recordAt(log, index, { signal, partial: true, maxTextBytes: SELECTED_TEXT_BYTES });
  });
  return {
    ...opened,
    log,
    state,
    view,
    shown,
    selected,
    fields: () => fields.value() ?? [],
    fieldsError: fields.error,
    isZoomed: createMemo(() => isBounded(view().scope)),
    headStart: createHeadStart(shown),
  };
}

/**
 * A query of the open log that follows the view's filter, and is refreshed as records arrive. The options answer from
 * what has been read so far; add `partial: false` to wait for all of it. It follows a new filter once the rows have,
 * unless it `leads`.
 */
export function createLogQuery<Value>(
  ask: (log: Log, filter: Accessor<Filter>, options: QueryOptions) => Promise<Value> | undefined,
  { leads = false } = {},
): Query<Value> {
  const { log, state, shown: latest, headStart } = useLog();
  const shown = leads ? latest : headStart.trailing;
  const link = useAtom(useApp().link.state);
  const mask = createMemo(() => shown().mask);
  const generation = createMemo(() => state().generation);
  // An answer about part of the log must not pass for one about all of it, so the end of reading asks anew.
  const isLoading = createMemo(() => state().phase === 'loading');
  return createQuery(
    (running) => {
      generation();
      isLoading();
      return ask(log, () => shown().filter, { ...running, partial: true, mask: running.mask ?? mask() });
    },
    () => `${state().revision} ${state().phase} ${link().status}`,
  );
}
