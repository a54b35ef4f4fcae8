import CircleDot from 'lucide-solid/icons/circle-dot';
import Ellipsis from 'lucide-solid/icons/ellipsis';
import Film from 'lucide-solid/icons/film';
import Pencil from 'lucide-solid/icons/pencil';
import Play from 'lucide-solid/icons/play';
import { createMemo, For, Index, type JSX } from 'solid-js';
import { describeBinding } from '../../workspace/reports/binding.ts';
import { viewAt, type Walk } from '../../workspace/pointing/walk.ts';
import { takeIdleFocus } from '../pointing/idle-focus.ts';
import { recordWalk, saveReel } from '../pointing/pointing-actions.ts';
import { ShelfItems } from '../shelf/ShelfItems.tsx';
import { useWorkspace } from '../state/app.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { counted, formatCount } from '../widgets/figures.ts';
import { Menu, MenuItem } from '../widgets/Menu.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { stepsOf } from './item-lists.ts';
import { ItemControls } from './ItemControls.tsx';
import { editWalkDetails } from './walk-dialogs.tsx';

export function WalkView(props: { walk: Walk; chooser: JSX.Element }): JSX.Element {
  const workspace = useWorkspace();
  const { walks, reports } = workspace;
  const name = (): string => props.walk.name;
  const play = (position: number): void => void attempt(() => walks.play(name(), position));
  const steps = createMemo(() => stepsOf(workspace, props.walk));

  function summaryOf(position: number): string[] {
    const { tab, filter, record, graph, focus, source } = viewAt(props.walk, position);
    const subject = { records: record !== null && `#${formatCount(record)}`, charts: graph, topology: focus, source }[
      tab as string
    ];
    return [subject ? `${tab}: ${subject}` : tab, filter.where, filter.text].filter(Boolean);
  }

  return (
    <>
      <div class="toolbar report-toolbar">
        {props.chooser}
        <span class="grow" />
        <Button
          small
          variant="ghost"
          icon={CircleDot}
          onClick={() => void attempt(() => recordWalk(workspace, name()))}
        >
          Add steps
        </Button>
        <Button small icon={Play} disabled={props.walk.steps.length === 0} onClick={() => play(0)}>
          Play
        </Button>
        <Menu small label="More for this walk" icon={Ellipsis} placement="bottom-end">
          <MenuItem
            icon={Film}
            hint="One page, with a picture of each step"
            onSelect={() => saveReel(workspace, name())}
          >
            Save as a reel
          </MenuItem>
          <MenuItem icon={Pencil} onSelect={() => editWalkDetails(workspace, props.walk)}>
            Title and conversation…
          </MenuItem>
          <ShelfItems
            shelf={walks.shelf}
            name={name()}
            onRenamed={(renamed) => reports.show({ kind: 'walk', name: renamed })}
          />
        </Menu>
      </div>
      <div ref={takeIdleFocus} class="report-scroller" tabindex="0" role="group" aria-label="Steps">
        <article class="report">
          <h2 class="report-title">{props.walk.title || name()}</h2>
          <p class="report-facts muted">
            {counted(props.walk.steps.length, 'step')}
            {props.walk.log && ` through ${describeBinding(props.walk.log)}`}
          </p>
          <ol class="walk-steps">
            <Index each={props.walk.steps}>
              {(step, position) => (
                <li class="report-part">
                  <span class="walk-step-number figure">{position + 1}</span>
                  <div class="grow">
                    <p>{step().caption}</p>
                    <p class="walk-step-view">
                      <For each={summaryOf(position)}>{(text) => <code class="truncate">{text}</code>}</For>
                      {step().targets.length > 0 && counted(step().targets.length, 'spotlight')}
                    </p>
                  </div>
                  <ItemControls list={steps()} position={position}>
                    <IconButton
                      small
                      icon={Play}
                      label={`Play from step ${position + 1}`}
                      onClick={() => play(position)}
                    />
                  </ItemControls>
                </li>
              )}
            </Index>
          </ol>
        </article>
      </div>
    </>
  );
}
