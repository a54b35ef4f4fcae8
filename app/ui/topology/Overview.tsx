import { createMemo, createSignal, For, type JSX, Show } from 'solid-js';
import type { Activity } from '../../workspace/topology/activity.ts';
import { coverageOf, fitsLog, isQuiet, loadLevelAnnotations, whyExcluded } from '../../workspace/topology/coverage.ts';
import { type GraphNode, titleOf } from '../../workspace/topology/graph.ts';
import { AUDIT_NODES } from '../../workspace/topology/naming.ts';
import { createLogQuery, useLog } from '../state/open-log.ts';
import { formatCompact, formatShare } from '../widgets/figures.ts';
import { Progress } from '../widgets/States.tsx';
import type { GraphState } from './state.ts';

const LISTED_NODES = 100;
const LISTED_STRANGERS = 20;
/** Fewer nodes are found by eye. */
const SEARCH_FROM_NODES = 20;

/** How far the graph can be trusted, and its nodes with the silent and the failing ones first. */
export function Overview(props: { state: GraphState }): JSX.Element {
  const { model, activity, visible, select } = props.state;
  const [typed, setTyped] = createSignal('');
  const annotations = createLogQuery((log, _, options) =>
    model().nodeField === AUDIT_NODES ? loadLevelAnnotations(log, options) : undefined,
  );

  const matching = createMemo(() => {
    const count = (node: GraphNode, key: 'errors' | 'records'): number => activity()?.nodes.get(node.id)?.[key] ?? 0;
    return visible()
      .nodes.filter((node) => titleOf(node).toLowerCase().includes(typed().trim().toLowerCase()))
      .toSorted(
        (a, b) =>
          count(b, 'errors') - count(a, 'errors') ||
          Number(isQuiet(b, activity())) - Number(isQuiet(a, activity())) ||
          count(b, 'records') - count(a, 'records'),
      );
  });

  function figures(node: GraphNode): JSX.Element {
    const logged = activity()?.nodes.get(node.id);
    const level = annotations.value()?.findLast(({ sourceId }) => sourceId === node.id)?.level;
    if (isQuiet(node, activity()))
      return (
        <span class="badge" data-tone="warning">
          {level ? `silent, set to ${level}` : 'silent'}
        </span>
      );
    return (
      <>
        <Show when={logged?.errors}>
          {(errors) => (
            <span class="badge" data-tone="danger">
              {formatCompact(errors())} {errors() === 1 ? 'error' : 'errors'}
            </span>
          )}
        </Show>
        <span class="side-figure">{logged ? formatCompact(logged.records) : whyExcluded(node)}</span>
      </>
    );
  }

  return (
    <>
      <div class="graph-card" data-spot="topology:verdict">
        <h2 class="eyebrow">{model().file ? 'Coverage' : 'Inferred graph'}</h2>
        <Show when={model().file} fallback={<p class="graph-note">{model().basis} Coverage needs GraphML.</p>}>
          <Show
            when={activity()}
            fallback={
              <p class="graph-note">
                {model().nodeField
                  ? 'Counting…'
                  : 'No field of this log names these nodes. Choose one under Graph options.'}
              </p>
            }
          >
            {(counted) => <Verdict state={props.state} activity={counted()} />}
          </Show>
        </Show>
      </div>
      <div class="graph-card graph-nodes">
        <Show when={visible().nodes.length >= SEARCH_FROM_NODES || typed()}>
          <input
            class="input"
            aria-label="Find a node"
            placeholder="Find a node"
            value={typed()}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onKeyDown={({ key }) => key === 'Enter' && matching()[0] && select(matching()[0]!.id)}
          />
        </Show>
        <ul class="graph-node-list" aria-label="Nodes">
          <For each={matching().slice(0, LISTED_NODES)}>
            {(node) => (
              <li class="side-item" aria-current={node.id === props.state.selected()?.id}>
                <button type="button" onClick={() => select(node.id)}>
                  <span class="grow truncate">{titleOf(node)}</span>
                  {figures(node)}
                </button>
              </li>
            )}
          </For>
        </ul>
        <Show when={matching().length > LISTED_NODES}>
          <p class="side-note">{matching().length - LISTED_NODES} more. Type to find them.</p>
        </Show>
      </div>
    </>
  );
}

function Verdict(props: { state: GraphState; activity: Activity }): JSX.Element {
  const { state: logState } = useLog();
  const coverage = createMemo(() => coverageOf(props.state.model().graph, props.activity));
  const isFiltered = (): boolean => props.activity.total < logState().records;
  const strangers = (): string[] => props.activity.strangers;
  return (
    <>
      <p class="row">
        <span class="grow">
          <strong class="figure">
            {coverage().covered} of {coverage().declared}
          </strong>{' '}
          nodes logged{isFiltered() ? ' in this view' : ''}
        </span>
        <span class="side-figure">{formatShare(coverage().ratio ?? 0)}</span>
      </p>
      <Progress label="Coverage" share={coverage().ratio ?? 0} />
      <Show when={coverage().neverLogged.length > 0}>
        <p class="graph-note">A silent node may still have run.</p>
      </Show>
      <Show when={strangers().length > 0}>
        <p class="graph-finding">
          {fitsLog(props.activity) ? '' : 'This graph may be of another build. '}
          Logged but not in the graph: {strangers().slice(0, LISTED_STRANGERS).join(', ')}
          {strangers().length > LISTED_STRANGERS ? ` and ${strangers().length - LISTED_STRANGERS} more` : ''}.
        </p>
      </Show>
    </>
  );
}
