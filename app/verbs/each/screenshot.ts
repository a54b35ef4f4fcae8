import * as z from 'zod';
import { toTarget } from '../../workspace/pointing/targets.ts';
import { defineVerb, quoted } from '../verb.ts';

export const screenshot = defineVerb({
  name: 'screenshot',
  description: 'See what the user sees, as a picture. For values, read and aggregate are cheaper and exact.',
  input: z.strictObject({
    scope: z.string().optional().describe('window (default) or a spotlight target'),
    path: z.string().optional().describe('Also save it, as a new .png in the exchange folder'),
  }),
  mostlyAsked: true,
  effect({ scope = 'window', path }, { pointing }) {
    pointing.requireStage();
    if (scope !== 'window' && toTarget(scope) === 'tab:assistant') {
      throw new Error('The assistant’s panel is never pictured. Choose another scope.');
    }
    if (path !== undefined && !/\.png$/i.test(path)) throw new Error('End path in .png, or leave it out.');
    return path === undefined ? 'stored' : 'file';
  },
  approval: ({ scope = 'window', path }, workspace) => ({
    action: `take a picture of ${scope === 'window' ? 'the window' : quoted(scope)}${path ? ` and save it as ${quoted(path)}` : ''}`,
    consequence: `It sees the picture, ${workspace.maskSettings() ? 'with secrets masked' : 'in which nothing is masked'}. The conversation, dialogs and Settings are left out.`,
  }),
  async run({ scope = 'window', path }, { workspace: { pointing, exchange }, query }) {
    if (path !== undefined) await exchange.plan(path);
    const target = scope === 'window' ? scope : toTarget(scope);
    const { address, width, height } = await pointing.requireStage().capture(target, { ...query, use: 'model' });
    const image = address.slice(address.indexOf(',') + 1);
    const bytes = (): Uint8Array<ArrayBuffer> => Uint8Array.from(atob(image), (character) => character.charCodeAt(0));
    return { scope, width, height, ...(path !== undefined && (await exchange.write(path, bytes()))), image };
  },
});
