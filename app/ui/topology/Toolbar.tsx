import Bookmark from 'lucide-solid/icons/bookmark';
import ChevronRight from 'lucide-solid/icons/chevron-right';
import FolderOpen from 'lucide-solid/icons/folder-open';
import Settings2 from 'lucide-solid/icons/settings-2';
import Tag from 'lucide-solid/icons/tag';
import X from 'lucide-solid/icons/x';
import { For, type JSX, Show } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { type Command, registerCommands } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { counted } from '../widgets/figures.ts';
import { Menu, MenuGroup, MenuItem, MenuSeparator } from '../widgets/Menu.tsx';
import { askNodeField, deleteFocus, pickGraphml, saveFocus } from './actions.ts';
import type { GraphState } from './state.ts';

const SWITCHES = [
  ['scaffolding', 'Show scaffolding'],
  ['source', 'Show the node’s source'],
  ['callout', 'Show what each step logged'],
  ['sync', 'Follow the selected record'],
] as const;

type Action = Omit<Command, 'group'> & { checked?: boolean };

export function Toolbar(props: { state: GraphState }): JSX.Element {
  const workspace = useWorkspace();
  const { state } = props;
  const { scene, model, change } = state;
  const saved = useAtom(workspace.topology.focuses.all);
  const isAcross = (): boolean => scene().orientation === 'left_right';
  const keepFocus = (depth: number): void => change({ focus: scene().focus.slice(0, depth) });
  const savedName = (): string | undefined => saved().find(({ name }) => name === scene().focus.at(-1)?.name)?.name;

  const settings = (): Action[] => [
    {
      title: 'Lay out left to right',
      checked: isAcross(),
      run: () => change({ orientation: isAcross() ? 'top_down' : 'left_right' }),
    },
    ...SWITCHES.map(([key, title]) => ({ title, checked: scene()[key], run: () => change({ [key]: !scene()[key] }) })),
  ];
  const fileActions = (): Action[] => [
    { title: 'Name nodes by a field…', icon: Tag, run: () => askNodeField(workspace, model().nodeField) },
    { title: 'Close the GraphML', icon: X, disabled: !model().file, run: () => workspace.topology.graphml.close() },
  ];
  const focusActions = (): Action[] => [
    {
      title: 'Save this focus…',
      icon: Bookmark,
      disabled: scene().focus.length === 0,
      run: () => saveFocus(workspace, state),
    },
    {
      title: 'Delete this saved focus',
      icon: X,
      disabled: !savedName(),
      run: () => deleteFocus(workspace, savedName()!),
    },
  ];
  const recalls = (): Action[] =>
    saved().map((focus) => ({
      title: focus.name,
      hint: focus.rationale ?? counted(focus.nodes.length, 'node'),
      checked: focus.name === savedName(),
      run: () => change({ focus: [focus] }),
    }));
  registerCommands(() =>
    [
      { title: 'Focus on the selected node’s scope', keys: '.', disabled: !state.selected(), run: state.focus },
      { title: 'Leave the focus', keys: ',', disabled: scene().focus.length === 0, run: () => keepFocus(-1) },
      { title: 'Show the whole graph', run: () => change({ focus: [], selected: null }) },
      ...focusActions(),
      ...settings(),
      ...fileActions(),
    ].map((action) => ({ ...action, group: 'Topology' })),
  );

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
        <Show when={saved().length > 0}>
          <MenuGroup label="Saved focuses">
            <Items actions={recalls()} />
          </MenuGroup>
          <MenuSeparator />
        </Show>
        <Items actions={focusActions()} />
      </Menu>
      <Menu small label="Graph options" icon={Settings2} placement="bottom-end">
        <Items actions={settings()} />
        <MenuSeparator />
        <MenuItem icon={FolderOpen} onSelect={() => pickGraphml(workspace)}>
          Open GraphML…
        </MenuItem>
        <Items actions={fileActions()} />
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
