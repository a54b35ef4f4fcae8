import { type Charts, createCharts } from './charts/charts.ts';
import { type Core, openCore, type Platform } from './core.ts';
import { createExchange, type Exchange } from './exchange.ts';

/** What is open and shown. The window's controls and the verbs call the same operations on it. */
export interface Workspace extends Core {
  exchange: Exchange;
  charts: Charts;
}

export async function openWorkspace(platform: Platform): Promise<Workspace> {
  const core = await openCore(platform);
  const exchange = createExchange(core);
  return { ...core, exchange, charts: createCharts(core, exchange) };
}
