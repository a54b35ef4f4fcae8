import ChevronDown from 'lucide-solid/icons/chevron-down';
import ChevronUp from 'lucide-solid/icons/chevron-up';
import List from 'lucide-solid/icons/list';
import X from 'lucide-solid/icons/x';
import { createEffect, Index, type JSX, on, Show } from 'solid-js';
import type { Path } from '../../workspace/topology/path.ts';
import { useWorkspace } from '../state/app.ts';
import { useAtom } from '../state/use-atom.ts';
import { IconButton } from '../widgets/Button.tsx';
import { formatCount, formatDuration } from '../widgets/figures.ts';
import type { GraphState } from './state.ts';

/** The marked record's path, a step to a row. */
export function Steps(props: { state: GraphState; path: Path }): JSX.Element {
  let list!: HTMLOListElement;
  const { view, flags } = useWorkspace();
  const { at, stepTo, change } = props.state;
  const flagged = useAtom(flags.all);
  const finding = (): string | undefined =>
    flagged().find(({ recordIndex }) => recordIndex === props.path.recordIndex)?.note;
  const previous = (): void => stepTo(at() - 1);
  const next = (): void => stepTo(at() + 1);
  createEffect(on(at, (position) => list.children[position]?.scrollIntoView({ block: 'nearest' })));

  return (
    <div class="graph-card graph-path">
      <div class="row">
        <h2 class="grow truncate figure">#{formatCount(props.path.recordIndex)}</h2>
        <span class="side-figure" role="status">
          {props.path.before + at() + 1} of {props.path.before + props.path.steps.length + props.path.after}
        </span>
        <span class="side-actions">
          <IconButton small icon={ChevronUp} label="Previous step" keys="<" onClick={previous} />
          <IconButton small icon={ChevronDown} label="Next step" keys=">" onClick={next} />
          <IconButton
            small
            icon={List}
            label="Show the record"
            onClick={() => void view.show({ tab: 'records', selected: props.path.recordIndex })}
          />
          <IconButton small icon={X} label="Clear the path" onClick={() => change({ step: null })} />
        </span>
      </div>
      <Show when={finding()}>
        <p class="graph-finding">{finding()}</p>
      </Show>
      <ol ref={list} class="graph-steps" aria-label="Steps">
        <Index each={props.path.steps}>
          {(step, position) => (
            <li>
              <button
                type="button"
                aria-current={position === at() ? 'step' : undefined}
                onClick={() => stepTo(position)}
              >
                <span class="graph-step-number figure">{props.path.before + position + 1}</span>
                <span class="row">
                  <strong class="truncate">{step().node ?? 'no node'}</strong>
                  <Show when={['warn', 'error', 'fatal'].includes(step().level ?? '')}>
                    <span class="graph-step-level" data-level={step().level}>
                      {step().level}
                    </span>
                  </Show>
                  <span class="grow" />
                  <Show when={step().afterMs}>{(ms) => <span class="side-figure">+{formatDuration(ms())}</span>}</Show>
                </span>
                <span class="graph-step-text mono">{step().text.slice(0, 2000)}</span>
              </button>
            </li>
          )}
        </Index>
      </ol>
      <p class="graph-note">{props.path.note}</p>
    </div>
  );
}
