import Bookmark from 'lucide-solid/icons/bookmark';
import ChevronRight from 'lucide-solid/icons/chevron-right';
import Settings2 from 'lucide-solid/icons/settings-2';
import { For, type JSX, Show } from 'solid-js';
import { Button } from '../widgets/Button.tsx';
import { counted } from '../widgets/figures.ts';
import { Menu, MenuGroup, MenuItem, MenuSeparator } from '../widgets/Menu.tsx';
import { type Action, useTopologyActions } from './commands.ts';
import type { GraphState } from './state.ts';

export function Toolbar(props: { state: GraphState }): JSX.Element {
  const { state } = props;
  const { scene, model, change } = state;
  const { options, graph, focus, recalls } = useTopologyActions();
  const keepFocus = (depth: number): void => change({ focus: scene().focus.slice(0, depth) });

  return (
    <div class="toolbar graph-toolbar">
      <nav class="graph-trail grow" aria-label="Focus">
        <Button small variant="ghost" aria-current={scene().focus.length === 0} onClick={() => keepFocus(0)}>
          <span class="truncate">{model().file ?? `Inferred by ${model().nodeField}`}</span>
        </Button>
        <For each={scene().focus}>
          {({ name }, at) => (
            <>
              <ChevronRight />
              <Button
                small
                variant="ghost"
                aria-current={at() === scene().focus.length - 1}
                onClick={() => keepFocus(at() + 1)}
              >
                <span class="truncate">{name}</span>
              </Button>
            </>
          )}
        </For>
      </nav>
      <span class="side-figure">
        <Show when={state.visible().nodes.length < model().graph.nodes.length}>{state.visible().nodes.length} of </Show>
        {counted(model().graph.nodes.length, 'node')}
      </span>
      <Menu small label="Saved focuses" icon={Bookmark} placement="bottom-end">
        <Show when={recalls().length > 0}>
          <MenuGroup label="Saved focuses">
            <Items actions={recalls()} />
          </MenuGroup>
          <MenuSeparator />
        </Show>
        <Items actions={focus()} />
      </Menu>
      <Menu small label="Graph options" icon={Settings2} placement="bottom-end">
        <Items actions={options()} />
        <MenuSeparator />
        <Items actions={graph()} />
      </Menu>
    </div>
  );
}

function Items(props: { actions: Action[] }): JSX.Element {
  return (
    <For each={props.actions}>
      {({ title, run, icon, hint, checked, disabled }) => (
        <MenuItem icon={icon} hint={hint} checked={checked} disabled={disabled} onSelect={run}>
          {title}
        </MenuItem>
      )}
    </For>
  );
}
