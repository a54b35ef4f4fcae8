import * as z from 'zod';
import { EVERYTHING } from '../../log/filter/filter.ts';
import { coverageOf, loadLevelAnnotations } from '../../workspace/topology/coverage.ts';
import { AUDIT_NODES } from '../../workspace/topology/naming.ts';
import { shownBy } from '../inputs.ts';
import { describeStrangers } from '../topology/result.ts';
import { defineVerb, withinBudget } from '../verb.ts';

export const coverage = defineVerb({
  name: 'coverage',
  description: 'List the nodes that the GraphML declares and that never logged. Needs a log and GraphML.',
  input: z.strictObject({
    filtered: z.boolean().optional().describe('Only the records that the view shows'),
    limit: z.int().positive().default(100),
  }),
  effect: () => 'read',
  async run({ filtered, limit }, context) {
    const { workspace, query, budgetChars } = context;
    const { topology, view, logs } = workspace;
    const { log } = logs.require();
    if (!(await topology.graphml.load())) {
      throw new Error(
        'Coverage needs GraphML: a graph inferred from the log holds only nodes that logged. Call open with discover: "graphml", or with graphml.',
      );
    }
    const model = await topology.load(topology.scene.get().by, query);
    if (model.nodeField === undefined) {
      throw new Error('No field of this log names the graph’s nodes. Name one with topology’s `by`, then call again.');
    }
    const filter = filtered ? await shownBy(view.current.get().scope, context) : EVERYTHING;
    const activity = await topology.activity(model, filter, query);
    const { declared, covered, ratio, neverLogged, excluded } = coverageOf(model.graph, activity);
    const annotations = model.nodeField === AUDIT_NODES ? await loadLevelAnnotations(log, query) : [];

    const cut: string[] = [];
    function listed<Item>(name: string, items: Item[]): Record<string, Item[]> {
      const kept = withinBudget(items.slice(0, limit), budgetChars / 4);
      if (kept.length < items.length) cut.push(`${name} lists ${kept.length} of ${items.length}.`);
      return { [name]: kept };
    }
    return {
      declared,
      covered,
      uncovered: neverLogged.length,
      ratio: ratio && Number(ratio.toFixed(4)),
      recordsScanned: activity.total,
      scope: filtered ? 'filtered' : 'whole log',
      by: model.nodeField,
      ...listed(
        'neverLogged',
        neverLogged.map(({ id, label, className }) => ({ instanceId: id, label, class: className })),
      ),
      ...listed(
        'excludedFromDenominator',
        excluded.map(({ node, reason }) => ({ instanceId: node.id, reason })),
      ),
      ...describeStrangers(activity),
      ...listed('levelAnnotations', annotations),
      note: [
        'A node that never logged may still have run.',
        ...(activity.strangers.length > 0 ? ['Nodes that logged and are not in the graph suggest another build.'] : []),
        ...cut,
      ].join(' '),
    };
  },
});
