import * as z from 'zod';
import { briefly } from '../context/log-section.ts';
import { SECTIONS } from '../context/sections.ts';
import { defineVerb } from '../verb.ts';

const NAMES = Object.keys(SECTIONS) as (keyof typeof SECTIONS)[];

export const context = defineVerb({
  name: 'context',
  description:
    'Call this first: what log is open, its times, levels and fields with examples from a sample, and what the user is looking at.',
  input: z.strictObject({ sections: z.array(z.enum(NAMES)).min(1).optional().describe('All, unless given') }),
  effect: () => 'read',
  async run({ sections = NAMES }, verbContext) {
    // A log that fails says so in its section.
    await briefly(Promise.allSettled([verbContext.workspace.logs.current.get()?.log.ready]));
    return Object.fromEntries(
      await Promise.all(sections.map(async (name) => [name, await SECTIONS[name](verbContext)])),
    );
  },
});
