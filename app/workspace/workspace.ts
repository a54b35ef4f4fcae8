import { type Analysis, createAnalyses } from './analyses.ts';
import { type Bundles, createBundles } from './bundles/bundles.ts';
import { type Charts, createCharts } from './charts/charts.ts';
import { type Core, openCore, type Platform } from './core.ts';
import { createExchange, type Exchange } from './exchange.ts';
import { createPointing, type Pointing } from './pointing/pointing.ts';
import { createWalks, type Walks } from './pointing/walks.ts';
import { createReports, type Reports } from './reports/reports.ts';
import { createRunbooks, type Runbooks } from './runbooks.ts';
import { createProposals, type Proposals } from './setup/proposals.ts';
import type { Shelf } from './shelf.ts';
import { createSource, type Source } from './source/source.ts';
import { createTopology, type Topology } from './topology/topology.ts';

/** What is open and shown. The window's controls and the verbs call the same operations on it. */
export interface Workspace extends Core {
  exchange: Exchange;
  charts: Charts;
  topology: Topology;
  source: Source;
  reports: Reports;
  pointing: Pointing;
  walks: Walks;
  bundles: Bundles;
  runbooks: Runbooks;
  proposals: Proposals;
  analyses: Shelf<Analysis>;
}

export async function openWorkspace(platform: Platform): Promise<Workspace> {
  const core = await openCore(platform, (file): Promise<void> => bundles.open(file));
  const exchange = createExchange(core);
  const charts = createCharts(core, exchange);
  const topology = createTopology(core);
  const source = createSource(core);
  const reports = createReports(core);
  const pointing = createPointing(core);
  const walks = createWalks({ ...core, charts, topology, source, pointing });
  const bundles = createBundles({ ...core, charts, topology, reports, walks });
  const runbooks = createRunbooks(core);
  const proposals = createProposals({ ...core, topology, source, runbooks });
  const analyses = createAnalyses(core);
  return {
    ...core,
    exchange,
    charts,
    topology,
    source,
    reports,
    pointing,
    walks,
    bundles,
    runbooks,
    proposals,
    analyses,
  };
}
