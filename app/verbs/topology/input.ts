import * as z from 'zod';
import { SCOPES } from '../../workspace/topology/graph.ts';
import { ORIENTATIONS } from '../../workspace/topology/scene.ts';
import { recordIndex } from '../inputs.ts';

const flag = z.boolean().optional();

export const topologyInput = z.strictObject({
  select: z.string().nullish().describe('Node id'),
  scope: z.enum(SCOPES).optional(),
  routeBound: flag,
  focus: z.union([z.boolean(), z.string()]).optional().describe('true: only the scope; false: exit; or a saved name'),
  pop: z.literal([true, 'all']).optional().describe('Leave a focus'),
  recordIndex: recordIndex.optional().describe('Mark and list its trace, or its nodes'),
  step: z.int().optional().describe('±n along it'),
  by: z.string().nullish().describe('Field that names nodes'),
  orientation: z.enum(ORIENTATIONS).optional(),
  scaffolding: flag,
  source: flag,
  sync: flag,
  fit: flag,
  callout: flag,
  showAll: flag,
  saveFocusAs: z.string().trim().min(1).optional(),
  rationale: z.string().optional(),
});
export type TopologyInput = z.infer<typeof topologyInput>;
