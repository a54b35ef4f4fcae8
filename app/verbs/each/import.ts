import * as z from 'zod';
import { CATEGORIES } from '../../workspace/bundles/categories.ts';
import { bundleSource, describeBundle } from '../bundle/named-bundle.ts';
import { defineVerb, quoted, withinBudget } from '../verb.ts';

export const importBundle = defineVerb({
  name: 'import',
  description: "Preview an evidence bundle's work; with categories, add those to the project. Nothing is replaced.",
  input: z.strictObject({ bundle: z.string().min(1), categories: z.array(z.enum(CATEGORIES)).min(1).optional() }),
  mostlyAsked: true,
  effect({ categories }, { projects, hasWindow }) {
    const project = projects.current.get();
    if (categories && (project?.kind === 'bundle' || (!project && !hasWindow))) {
      throw new Error('Nothing would keep what is imported. Open a project first.');
    }
    return 'stored';
  },
  approval: ({ bundle, categories }) =>
    categories
      ? {
          action: `import ${categories.join(', ').toLowerCase()} from ${quoted(bundle)}`,
          consequence: 'They are added to the project. Nothing of yours is replaced.',
        }
      : {
          action: `look inside the evidence bundle ${quoted(bundle)}`,
          consequence: 'Claude sees its notes and the names of what it holds. Nothing is changed.',
        },
  async run({ bundle: written, categories }, { workspace, budgetChars }) {
    const { bundles } = workspace;
    const bundle = await bundles.verify(await bundleSource(written, workspace));
    const plan = await (categories ? bundles.merge(bundle, categories) : bundles.preview(bundle));
    const lists = (categories ?? CATEGORIES).map((category) => {
      const listed = withinBudget(plan[category], budgetChars / (CATEGORIES.length + 1));
      const more = plan[category].length - listed.length;
      return [category, more > 0 ? [...listed, { more }] : listed];
    });
    return {
      bundle: describeBundle(bundle.facts),
      [categories ? 'imported' : 'offers']: Object.fromEntries(lists),
      next: categories ? undefined : 'Call again with the categories to add.',
    };
  },
});
