import { aggregate } from './each/aggregate.ts';
import { context } from './each/context.ts';
import { coverage } from './each/coverage.ts';
import { filter } from './each/filter.ts';
import { flag } from './each/flag.ts';
import { goto } from './each/goto.ts';
import { graph } from './each/graph.ts';
import { importBundle } from './each/import.ts';
import { open } from './each/open.ts';
import { propose } from './each/propose.ts';
import { read } from './each/read.ts';
import { report } from './each/report.ts';
import { screenshot } from './each/screenshot.ts';
import { series } from './each/series.ts';
import { sourceRoot } from './each/source-root.ts';
import { source } from './each/source.ts';
import { spotlight } from './each/spotlight.ts';
import { topology } from './each/topology.ts';
import { walk } from './each/walk.ts';
import type { Verb } from './verb.ts';

/** In the order in which they are listed to a model. */
export const VERBS: Verb<unknown>[] = [
  context,
  aggregate,
  series,
  read,
  filter,
  goto,
  flag,
  graph,
  topology,
  coverage,
  source,
  spotlight,
  report,
  walk,
  screenshot,
  open,
  sourceRoot,
  importBundle,
  propose,
];
