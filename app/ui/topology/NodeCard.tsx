import FileCode from 'lucide-solid/icons/file-code';
import Focus from 'lucide-solid/icons/focus';
import Route from 'lucide-solid/icons/route';
import X from 'lucide-solid/icons/x';
import { For, type JSX, Show } from 'solid-js';
import { whyExcluded } from '../../workspace/topology/coverage.ts';
import { BOUND_HOPS, type GraphNode, titleOf } from '../../workspace/topology/graph.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { Segmented } from '../widgets/Field.tsx';
import { formatCompact } from '../widgets/figures.ts';
import type { GraphState } from './state.ts';

const SCOPE_CHOICES = [
  { value: 'node', label: 'Node' },
  { value: 'neighbours', label: 'Neighbours' },
  { value: 'routes', label: 'Routes' },
  { value: 'all', label: 'All' },
] as const;
const COUNTS = [
  { key: 'records', level: undefined },
  { key: 'warnings', level: 'warn' },
  { key: 'errors', level: 'error' },
] as const;

/** The selected node: what it logged, and what can be done from it. */
export function NodeCard(props: { state: GraphState; node: GraphNode }): JSX.Element {
  const { state } = props;
  const { logged, stepThrough } = state;

  const showRecords = (key: (typeof COUNTS)[number]['key']): void =>
    state.showRecords(props.node, key === 'records' ? undefined : key);

  const first = (): string => (logged()?.errors ? 'error' : 'record');

  return (
    <div class="graph-card">
      <div class="row">
        <h2 class="grow truncate">{titleOf(props.node)}</h2>
        <Show when={whyExcluded(props.node)}>{(reason) => <span class="badge">{reason()}</span>}</Show>
        <Show when={props.node.className}>
          <IconButton
            small
            icon={FileCode}
            label="Show its source"
            aria-pressed={state.scene().source}
            onClick={() => state.change({ source: !state.scene().source })}
          />
        </Show>
        <IconButton small icon={X} label="Clear the selection" onClick={() => state.select(null)} />
      </div>
      <Show when={props.node.className}>
        <p class="graph-class mono faint">{props.node.className}</p>
      </Show>
      <div class="graph-counts">
        <For each={COUNTS}>
          {({ key, level }) => (
            <button
              type="button"
              disabled={!logged()?.[key]}
              data-level={logged()?.[key] ? level : undefined}
              data-tip={`Show its ${key}`}
              onClick={() => showRecords(key)}
            >
              <strong class="figure">{formatCompact(logged()?.[key] ?? 0)}</strong> {key}
            </button>
          )}
        </For>
      </div>
      <Segmented
        label="Scope"
        value={state.scene().scope}
        options={SCOPE_CHOICES}
        onChange={(scope) => state.change({ scope })}
      />
      <Show when={state.scene().scope === 'routes' && (state.reach()?.bounded || !state.scene().routeBound)}>
        <label class="row side-note">
          <input
            type="checkbox"
            checked={state.scene().routeBound}
            onChange={(event) => state.change({ routeBound: event.currentTarget.checked })}
          />
          Stop after {BOUND_HOPS} hops
        </label>
      </Show>
      <div class="graph-actions">
        <Button small icon={Focus} data-tip="Show only this scope" data-keys="." onClick={state.focus}>
          Focus
        </Button>
        <Button small icon={Route} disabled={!logged()} data-tip="Step through its path" onClick={stepThrough}>
          First {first()}
        </Button>
      </div>
    </div>
  );
}
