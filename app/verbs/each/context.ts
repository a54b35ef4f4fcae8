import * as z from 'zod';
import { describeFields } from '../context/fields.ts';
import { briefly, OVERVIEW_TOKENS } from '../context/log-section.ts';
import { SECTIONS } from '../context/sections.ts';
import { tokensOf } from '../context/tokens.ts';
import { defineVerb, type Result } from '../verb.ts';

const NAMES = Object.keys(SECTIONS) as (keyof typeof SECTIONS)[];
const NEVER_LEFT_OUT: typeof NAMES = ['log', 'view'];
/** The fields get what the sections leave, and at least this. */
const FIELDS_SHARE = 0.25;

export const context = defineVerb({
  name: 'context',
  description:
    'Call this first: what log is open, its times, levels and fields with examples from a sample, its worst message patterns (filter by pattern:ID), and what the user is looking at.',
  input: z.strictObject({
    sections: z.array(z.enum(NAMES)).min(1).optional().describe('These in full, instead of all in brief'),
  }),
  effect: () => 'read',
  async run({ sections }, verbContext) {
    const { workspace, query, budgetChars } = verbContext;
    // A log that fails says so in its section.
    await briefly(Promise.allSettled([workspace.logs.current.get()?.log.ready]));
    const log = workspace.logs.current.get()?.log;
    const tokens = sections ? budgetChars / 4 : OVERVIEW_TOKENS;
    const told: Result = {};
    const leftOut: string[] = [];
    for (const name of NAMES.filter((each) => sections?.includes(each) ?? true)) {
      const section = await SECTIONS[name](verbContext, tokens);
      const fits = section === undefined || tokensOf([told, section]) <= tokens * (1 - FIELDS_SHARE);
      if (fits || sections || NEVER_LEFT_OUT.includes(name)) told[name] = section;
      else leftOut.push(name);
    }
    if (leftOut.length > 0) told.moreSections = leftOut;
    if (told.log && log && log.state.get().phase !== 'failed') {
      const fields = await describeFields(log, Math.max(tokens * FIELDS_SHARE, tokens - tokensOf(told)), query);
      Object.assign(told.log, fields);
    }
    return told;
  },
});
