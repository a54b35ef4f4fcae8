import Activity from 'lucide-solid/icons/activity';
import ChartLine from 'lucide-solid/icons/chart-line';
import Flag from 'lucide-solid/icons/flag';
import List from 'lucide-solid/icons/list';
import Network from 'lucide-solid/icons/network';
import Pilcrow from 'lucide-solid/icons/pilcrow';
import Table from 'lucide-solid/icons/table';
import type { Section } from '../../workspace/reports/report.ts';
import type { Icon } from '../widgets/Button.tsx';

export const SECTION_KINDS: { kind: Section['kind']; title: string; hint: string; icon: Icon }[] = [
  { kind: 'narrative', title: 'Narrative', hint: 'Your own words', icon: Pilcrow },
  { kind: 'finding', title: 'Finding', hint: 'A flagged record, with its note', icon: Flag },
  { kind: 'record', title: 'Record', hint: 'One record, as it was logged', icon: List },
  { kind: 'table', title: 'Table', hint: 'Counts by group, or matching records', icon: Table },
  { kind: 'chart', title: 'Chart', hint: 'A saved chart', icon: ChartLine },
  { kind: 'series', title: 'Series', hint: 'A number over time, with its figures', icon: Activity },
  { kind: 'topology', title: 'Topology', hint: 'The graph of services or nodes', icon: Network },
];
