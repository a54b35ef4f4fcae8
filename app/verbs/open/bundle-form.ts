import { bundleSource, describeBundle } from '../bundle/named-bundle.ts';
import { quoted } from '../verb.ts';
import type { Form } from './form.ts';
import { switching } from './project-forms.ts';

export const bundleForm: Form = {
  keys: ['bundle'],
  prepare: ({ bundle = '' }, workspace) => ({
    action: `open the evidence bundle ${quoted(bundle)}`,
    consequence: 'The project and its log close, and Claude can read what the bundle holds.',
    async run() {
      const source = await bundleSource(bundle, workspace);
      const switched = await switching(workspace, () => workspace.bundles.open(source));
      const opened = workspace.bundles.current.get();
      return { ...switched, bundle: opened && describeBundle(opened) };
    },
  }),
};
