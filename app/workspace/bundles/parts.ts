import type { Charts } from '../charts/charts.ts';
import type { Core } from '../core.ts';
import type { Walks } from '../pointing/walks.ts';
import type { Reports } from '../reports/reports.ts';
import type { Topology } from '../topology/topology.ts';

/** Everything that a bundle takes something from, or gives something to. */
export type BundleParts = Core & { charts: Charts; reports: Reports; walks: Walks; topology: Topology };
