import { atom, computed, type ReadableAtom } from 'nanostores';
import type { ZodType } from 'zod';
import { PLACEHOLDER } from '../../protocol/placeholder.ts';
import { allOf, EVERYTHING, type Filter } from '../log/filter/filter.ts';
import { addTerm } from '../log/filter/write.ts';
import type { MaskSettings } from '../log/log.ts';
import type { LogSlot } from './log-slot.ts';
import { type ResolvedScope, resolveScope, type Scope, timeFilter, WHOLE_LOG } from './scope.ts';
import { FIRST_VIEW, isSame, type View } from './view.ts';

const HISTORY_LIMIT = 200;

/** The view's scope, ready to query with. */
export interface Shown extends ResolvedScope {
  /** With the time bounds. Records with no time stay. */
  filter: Filter;
  /** Pass it to each query. It is set when the filter names a masked secret, which only the masked text holds. */
  mask?: MaskSettings;
}

export interface ShowOptions {
  /** Do not add a step to back and forward: for typing, and for moving row by row. */
  replace?: boolean;
}

export interface Pane<State> {
  readonly state: ReadableAtom<State>;
  /** Changes this pane's state, and anything else of the view, in one step. */
  show(state: State, also?: Partial<View>, options?: ShowOptions): Promise<void>;
}

export interface Viewer {
  readonly current: ReadableAtom<View>;
  readonly shown: ReadableAtom<Shown>;
  readonly history: ReadableAtom<{ past: View[]; future: View[] }>;
  /** Rejects with a `FilterError`, and changes nothing, when the scope has a mistake. A later scope wins. */
  show(change: Partial<View>, options?: ShowOptions): Promise<void>;
  /** Changes the given parts of the scope. */
  narrow(change: Partial<Scope>, options?: ShowOptions): Promise<void>;
  /** Replaces all of the scope but its time bounds, as typing over `shown.text` does. */
  setFilterText(text: string, options?: ShowOptions): Promise<void>;
  /** Narrows the filter by a term from `termFor`. */
  addTerm(term: string): Promise<void>;
  back(): Promise<void>;
  forward(): Promise<void>;
  /** A pane's own part of the view. The schema must give a default, with `catch`. */
  pane<State>(name: string, schema: ZodType<State>): Pane<State>;
}

const SHOW_ALL: Shown = { filter: EVERYTHING, anyTime: EVERYTHING, text: '', searchedAsText: false };

/** Holds the view of the slot's log, and starts afresh with each log. */
export function createViewer(logs: LogSlot, maskSettings: () => MaskSettings | undefined): Viewer {
  const state = atom({ view: FIRST_VIEW, shown: SHOW_ALL });
  const history = atom<{ past: View[]; future: View[] }>({ past: [], future: [] });
  const current = computed(state, ({ view }) => view);
  let resolving = new AbortController();

  logs.current.listen(() => {
    resolving.abort();
    history.set({ past: [], future: [] });
    state.set({ view: FIRST_VIEW, shown: SHOW_ALL });
  });

  async function resolve(scope: Scope, signal: AbortSignal): Promise<Shown> {
    const mask = PLACEHOLDER.test(scope.where + scope.text + scope.dimensions.join()) ? maskSettings() : undefined;
    const resolved = await resolveScope(scope, logs.require(), { signal, mask, partial: true });
    return { ...resolved, mask, filter: allOf(resolved.anyTime, timeFilter(scope, 'keep')) };
  }

  async function apply(change: Partial<View>, remember: (left: View) => void): Promise<void> {
    let { shown } = state.get();
    if (change.scope) resolving.abort();
    if (change.scope && !isSame(change.scope, current.get().scope)) {
      const { signal } = (resolving = new AbortController());
      try {
        shown = await resolve(change.scope, signal);
      } catch (error) {
        if (!signal.aborted) throw error;
      }
      if (signal.aborted) return;
    }
    const left = current.get();
    const view = { ...left, ...change };
    remember(left);
    if (!isSame(view, left)) state.set({ view, shown });
  }

  function show(change: Partial<View>, { replace }: ShowOptions = {}): Promise<void> {
    return apply(change, (left) => {
      if (replace || isSame({ ...left, ...change }, left)) return;
      history.set({ past: [...history.get().past, left].slice(-HISTORY_LIMIT), future: [] });
    });
  }

  async function travel(from: 'past' | 'future', to: 'past' | 'future'): Promise<void> {
    const steps = history.get();
    const target = steps[from].at(-1);
    if (!target) return;
    await apply(target, (left) =>
      history.set({ ...steps, [from]: steps[from].slice(0, -1), [to]: [...steps[to], left] }),
    );
  }

  const narrow: Viewer['narrow'] = (change, options) => show({ scope: { ...current.get().scope, ...change } }, options);
  const setFilterText: Viewer['setFilterText'] = (where, options) =>
    narrow({ where, text: WHOLE_LOG.text, dimensions: WHOLE_LOG.dimensions }, options);

  return {
    current,
    shown: computed(state, ({ shown }) => shown),
    history,
    show,
    narrow,
    setFilterText,
    addTerm: (term) => setFilterText(addTerm(state.get().shown.text, term)),
    back: () => travel('past', 'future'),
    forward: () => travel('future', 'past'),
    pane: (name, schema) => ({
      state: computed(
        computed(current, ({ panes }) => panes[name]),
        (stored) => schema.parse(stored),
      ),
      show: (next, also, options) => show({ ...also, panes: { ...current.get().panes, [name]: next } }, options),
    }),
  };
}
