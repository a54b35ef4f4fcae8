import * as z from 'zod';
import { describeRoots } from '../source/result.ts';
import { defineVerb, quoted } from '../verb.ts';

const folders = z.array(z.string().min(1)).max(20).optional();

export const sourceRoot = defineVerb({
  name: 'source_root',
  description: 'Add or remove folders that source may read. Use it when a stack frame does not resolve.',
  input: z.strictObject({ add: folders, remove: folders }),
  mostlyAsked: true,
  effect: ({ add = [], remove = [] }) => (add.length + remove.length > 0 ? 'stored' : 'read'),
  approval: ({ add = [], remove = [] }) => ({
    action: [
      ...(add.length > 0 ? [`read the files under ${add.map(quoted).join(', ')}`] : []),
      ...(remove.length > 0 ? [`stop using ${remove.map(quoted).join(', ')} as source`] : []),
    ].join(', and '),
    consequence:
      add.length > 0
        ? 'From now on Claude can read text files there without asking, apart from credentials.'
        : 'The project’s source roots change. No source file does.',
  }),
  async run({ add = [], remove = [] }, { workspace }) {
    const { roots } = workspace.source;
    const added: string[] = [];
    const removed: string[] = [];
    try {
      for (const folder of remove) removed.push(await roots.remove(folder).then(() => folder));
      for (const folder of add) added.push(await roots.add(folder));
    } catch (cause) {
      if (added.length + removed.length === 0) throw cause;
      throw new Error(`${(cause as Error).message} Done before that: ${JSON.stringify({ added, removed })}.`, {
        cause,
      });
    }
    return { ...(await describeRoots(workspace)), added, removed };
  },
});
