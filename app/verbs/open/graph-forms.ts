import type { Form } from './form.ts';
import { quoted } from '../verb.ts';
import { describeGraphml } from '../topology/result.ts';

export const graphmlForm: Form = {
  keys: ['graphml'],
  prepare: ({ graphml = '' }, { topology }) => ({
    action: `open ${quoted(graphml)} as the topology`,
    consequence: 'It takes the place of the open graph, and Claude can read its nodes and edges.',
    async run(context) {
      await topology.graphml.open(graphml);
      return describeGraphml(context);
    },
  }),
};

export const discoverForm: Form = {
  keys: ['discover'],
  prepare: (_, { topology, source }) => ({
    action: 'look for GraphML files in the project, under its source roots and beside the log',
    consequence: 'Claude sees their paths. Nothing is opened.',
    run: async () => ({ graphml: await topology.graphml.discover(await source.roots.granted()) }),
  }),
};
