import { atom, computed, type ReadableAtom } from 'nanostores';
import { EVERYTHING, type Filter } from '../../log/filter/filter.ts';
import { addTerm } from '../../log/filter/write.ts';
import type { Log, QueryOptions } from '../../log/log.ts';
import type { Core } from '../core.ts';
import { WHOLE_LOG } from '../scope.ts';
import { createShelf, type Shelf } from '../shelf.ts';
import type { ShowOptions } from '../viewer.ts';
import { type Activity, loadActivity } from './activity.ts';
import { type Graph, subgraph } from './graph.ts';
import { createGraphmlFile, type GraphmlFile } from './graphml-file.ts';
import type { Model } from './model.ts';
import type { Path } from './path.ts';
import { type Focus, focusSchema, marksOf, type Scene, sceneSchema, visibleGraph } from './scene.ts';

/** More cannot be read on a page. */
const MAX_PICTURED_NODES = 150;

export interface Topology {
  readonly graphml: GraphmlFile;
  readonly focuses: Shelf<Focus>;
  readonly scene: ReadableAtom<Scene>;
  /** The record whose path is marked. */
  readonly recordIndex: ReadableAtom<number | null>;
  /** Grows when the whole graph should be brought into view. */
  readonly fits: ReadableAtom<number>;
  /** The GraphML's graph, or one inferred from the open log. `by` is the field that names nodes, if not the usual. */
  load(by: string | undefined, options: QueryOptions): Promise<Model>;
  activity(model: Model, filter: Filter, options: QueryOptions): Promise<Activity>;
  path(model: Model, recordIndex: number, options: QueryOptions): Promise<Path>;
  /** Changes the scene, on the Topology tab. While it is in sync, a new step's record becomes the selected one. */
  show(change: Partial<Scene>, options?: ShowOptions): Promise<void>;
  /** Stores the nodes that are shown under a name, which the current focus takes. A namesake goes to the bin. */
  saveFocus(graph: Graph, label: Omit<Focus, 'nodes'>): Promise<void>;
  fit(): void;
  /** Shows, on the Records tab, those of the view's records that a term from `termForNode` matches. */
  showRecords(term: string, selected?: number): Promise<void>;
  /** The graph, or a saved focus of it, as a self-contained SVG with a record's path marked. It needs no window. */
  svg(picture: { focus?: string; recordIndex?: number; filter?: Filter }, options: QueryOptions): Promise<string>;
}

export function createTopology(core: Core): Topology {
  const { view, logs } = core;
  const graphml = createGraphmlFile(core);
  const focuses = createShelf(core, { key: 'focuses', noun: 'focus', schema: focusSchema });
  const pane = view.pane('topology', sceneSchema);
  const fits = atom(0);
  const inferred = new WeakMap<Log, Map<string, { stage: string; model: Model }>>();

  async function load(by: string | undefined, options: QueryOptions): Promise<Model> {
    const [declared, { loadModel }] = await Promise.all([graphml.load(), import('./model.ts')]);
    const log = logs.current.get()?.log;
    if (declared || !log)
      return loadModel(log, declared && { graph: declared.graph, file: declared.file }, by, options);
    await log.ready;
    const models = inferred.get(log) ?? new Map<string, { stage: string; model: Model }>();
    const { generation, revision } = log.state.get();
    const [key, stage] = [JSON.stringify([by, options.mask]), `${generation} ${revision}`];
    const known = models.get(key);
    const model = known?.stage === stage ? known.model : await loadModel(log, null, by, options);
    inferred.set(log, models.set(key, { stage, model }));
    return model;
  }

  const activity: Topology['activity'] = (model, filter, options) =>
    loadActivity(logs.require().log, model, filter, options);
  const path: Topology['path'] = async (model, recordIndex, options) =>
    (await import('./path.ts')).loadPath(logs.require().log, model, recordIndex, options);
  const recordIndex = computed([pane.state, view.current], ({ sync, step }, { selected }) =>
    sync ? selected : (step?.recordIndex ?? null),
  );

  return {
    graphml,
    focuses,
    scene: pane.state,
    recordIndex,
    fits,
    load,
    activity,
    path,
    fit: () => fits.set(fits.get() + 1),
    show(change, options) {
      const was = pane.state.get();
      const scene = { ...was, ...change };
      const index = recordIndex.get();
      // Out of sync, the record that was marked stays marked.
      if (was.sync && !scene.sync && change.step === undefined && scene.step?.recordIndex !== index) {
        scene.step = index === null ? null : { recordIndex: index, at: -1 };
      }
      const also = scene.sync && change.step !== undefined ? { selected: change.step?.recordIndex ?? null } : {};
      return pane.show(scene, { ...also, tab: 'topology' }, options);
    },
    async saveFocus(graph, label) {
      const saved = { ...label, nodes: visibleGraph(graph, pane.state.get()).nodes.map(({ id }) => id) };
      await focuses.save(saved);
      const scene = pane.state.get();
      await pane.show({ ...scene, focus: [...scene.focus.slice(0, -1), saved] }, {}, { replace: true });
    },
    showRecords(term, selected) {
      const { from, to } = view.current.get().scope;
      const scope = { ...WHOLE_LOG, from, to, where: addTerm(view.shown.get().text, term) };
      return view.show({ scope, tab: 'records', ...(selected === undefined ? {} : { selected }) });
    },
    async svg({ focus, recordIndex: index, filter = EVERYTHING }, options) {
      const { by, orientation } = pane.state.get();
      const model = await load(by, options);
      const marked = index === undefined ? undefined : await path(model, index, options);
      const saved = focus === undefined ? [] : [focuses.require(focus)];
      let graph = visibleGraph(model.graph, { focus: saved, scaffolding: focus !== undefined });
      const { order } = marksOf(marked);
      if (marked && graph.nodes.length > MAX_PICTURED_NODES) graph = subgraph(graph, ({ id }) => order.has(id));
      if (graph.nodes.length > MAX_PICTURED_NODES) {
        throw new Error(
          `A picture holds ${MAX_PICTURED_NODES} nodes, not ${graph.nodes.length}. Save a smaller focus.`,
        );
      }
      const counts = model.nodeField === undefined ? undefined : await activity(model, filter, options);
      return (await import('./svg.ts')).graphSvg({ graph, orientation, activity: counts, path: marked });
    },
  };
}
