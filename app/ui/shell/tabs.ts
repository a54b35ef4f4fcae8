import ChartLine from 'lucide-solid/icons/chart-line';
import FileCode from 'lucide-solid/icons/file-code';
import GitCompareArrows from 'lucide-solid/icons/git-compare-arrows';
import Layers from 'lucide-solid/icons/layers';
import List from 'lucide-solid/icons/list';
import NotebookText from 'lucide-solid/icons/notebook-text';
import Waypoints from 'lucide-solid/icons/waypoints';
import type { Component } from 'solid-js';
import type { Tab } from '../../workspace/view.ts';
import { RecordsTab } from '../records/RecordsTab.tsx';
import type { Icon } from '../widgets/Button.tsx';
import { lazyNamed } from '../widgets/lazy-named.ts';

export interface TabEntry {
  name: Tab;
  title: string;
  icon: Icon;
  /** A flex column's only child, under the open log's `WithLog`. */
  component: Component;
}

/** In the order in which they are shown. All but the first are loaded when they are opened. */
export const TAB_LIST: TabEntry[] = [
  { name: 'records', title: 'Records', icon: List, component: RecordsTab },
  {
    name: 'patterns',
    title: 'Patterns',
    icon: Layers,
    component: lazyNamed(() => import('../patterns/PatternsTab.tsx'), 'PatternsTab'),
  },
  {
    name: 'charts',
    title: 'Charts',
    icon: ChartLine,
    component: lazyNamed(() => import('../charts/ChartsTab.tsx'), 'ChartsTab'),
  },
  {
    name: 'topology',
    title: 'Topology',
    icon: Waypoints,
    component: lazyNamed(() => import('../topology/TopologyTab.tsx'), 'TopologyTab'),
  },
  {
    name: 'source',
    title: 'Source',
    icon: FileCode,
    component: lazyNamed(() => import('../source/SourceTab.tsx'), 'SourceTab'),
  },
  {
    name: 'compare',
    title: 'Compare',
    icon: GitCompareArrows,
    component: lazyNamed(() => import('../compare/CompareTab.tsx'), 'CompareTab'),
  },
  {
    name: 'reports',
    title: 'Reports',
    icon: NotebookText,
    component: lazyNamed(() => import('../reports/ReportsTab.tsx'), 'ReportsTab'),
  },
];
