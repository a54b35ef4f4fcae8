import Bookmark from 'lucide-solid/icons/bookmark';
import FolderOpen from 'lucide-solid/icons/folder-open';
import Tag from 'lucide-solid/icons/tag';
import X from 'lucide-solid/icons/x';
import type { Accessor } from 'solid-js';
import type { Scene } from '../../workspace/topology/scene.ts';
import { useWorkspace } from '../state/app.ts';
import { type Command, registerTabCommands } from '../state/commands.ts';
import { createQuery } from '../state/query.ts';
import { useAtom } from '../state/use-atom.ts';
import { counted } from '../widgets/figures.ts';
import { useGraphCommands } from './graph-commands.ts';

const GROUP = 'Topology';

const SWITCHES = [
  ['scaffolding', 'Show scaffolding', 'Hide scaffolding'],
  ['source', 'Show the node’s source', 'Hide the node’s source'],
  ['callout', 'Show what each step logged', 'Hide what each step logged'],
  ['sync', 'Follow the selected record', 'Stop following the selected record'],
] as const;

/** A menu ticks one that is `checked`. The palette cannot, so it shows its `opposite` title. */
export type Action = Omit<Command, 'group'> & { checked?: boolean; opposite?: string };

const actions = (): Promise<typeof import('./actions.ts')> => import('./actions.ts');

/** What the toolbar's menus offer, and the palette too. */
export function useTopologyActions(): Record<'options' | 'graph' | 'focus' | 'recalls', Accessor<Action[]>> {
  const workspace = useWorkspace();
  const { topology } = workspace;
  const scene = useAtom(topology.scene);
  const saved = useAtom(topology.focuses.all);
  const hasGraphml = useAtom(topology.graphml.isChosen);
  const isAcross = (): boolean => scene().orientation === 'left_right';
  const savedName = (): string | undefined => saved().find(({ name }) => name === scene().focus.at(-1)?.name)?.name;

  return {
    options: () => [
      {
        title: 'Lay out left to right',
        opposite: 'Lay out top to bottom',
        checked: isAcross(),
        run: () => topology.show({ orientation: isAcross() ? 'top_down' : 'left_right' }),
      },
      ...SWITCHES.map(([key, title, opposite]) => ({
        title,
        opposite,
        checked: scene()[key],
        run: () => topology.show({ [key]: !scene()[key] }),
      })),
    ],
    graph: () => [
      { title: 'Open GraphML…', icon: FolderOpen, run: async () => (await actions()).pickGraphml(workspace) },
      { title: 'Name nodes by a field…', icon: Tag, run: async () => (await actions()).askNodeField(workspace) },
      { title: 'Close the GraphML', icon: X, disabled: !hasGraphml(), run: () => topology.graphml.close() },
    ],
    focus: () => [
      {
        title: 'Save this focus…',
        hint: scene().focus.length === 0 ? 'Select a node and choose Focus first' : undefined,
        icon: Bookmark,
        disabled: scene().focus.length === 0,
        run: async () => (await actions()).saveFocus(workspace),
      },
      {
        title: 'Delete this saved focus',
        icon: X,
        disabled: !savedName(),
        run: async () => (await actions()).deleteFocus(workspace, savedName()!),
      },
    ],
    recalls: () =>
      saved().map((focus) => ({
        title: focus.name,
        hint: focus.rationale ?? counted(focus.nodes.length, 'node'),
        checked: focus.name === savedName(),
        run: () => topology.show({ focus: [focus] }),
      })),
  };
}

/** The GraphML that the project names outside its folder, until the user has opened it. */
export function useOfferedGraph(): Accessor<string | undefined> {
  const { graphml } = useWorkspace().topology;
  const changed = useAtom(graphml.changed);
  const named = createQuery(() => (changed() ? graphml.named() : undefined));
  return () => {
    const file = named.value();
    return file?.state === 'offered' ? file.path : undefined;
  };
}

export function registerTopologyCommands(): void {
  const workspace = useWorkspace();
  const { topology } = workspace;
  const offered = useOfferedGraph();
  const scene = useAtom(topology.scene);
  const { options, graph, focus, recalls } = useTopologyActions();
  const ofGraph = useGraphCommands();
  const changing = (change: Partial<Scene>) => () => topology.show(change);
  registerTabCommands('topology', () =>
    [
      ...ofGraph(),
      ...graph(),
      {
        title: 'Open the project’s graph…',
        hint: offered(),
        icon: FolderOpen,
        disabled: !offered(),
        run: async () => (await actions()).openOffered(workspace, offered()!),
      },
      ...recalls().map((recall) => ({ ...recall, title: `Focus on ${recall.title}`, icon: Bookmark })),
      {
        title: 'Leave the focus',
        keys: ',',
        disabled: scene().focus.length === 0,
        run: changing({ focus: scene().focus.slice(0, -1) }),
      },
      { title: 'Show the whole graph', run: changing({ focus: [], selected: null }) },
      ...focus(),
      ...options().map((option) => ({ ...option, title: option.checked ? option.opposite! : option.title })),
    ].map((command) => ({ ...command, group: GROUP })),
  );
}
