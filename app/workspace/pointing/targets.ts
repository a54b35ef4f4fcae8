// What can be pointed at. The window marks each with a `data-spot` attribute of the same name.
import * as z from 'zod';
import { type Tab, TABS } from '../view.ts';

export const MAX_SPOTS = 6;
export const CAPTION_CHARS = 160;

export const TARGET_FORMS = `tab:<${[...TABS, 'assistant'].join('|')}>, records[:row:<recordIndex>], detail[:node:<id>], graph[:<name>][:note:<n>|:series:<label>], topology[:node:<id>|:verdict], source[:line:<n>], patterns, compare, report, filter, histogram, fields, flags, project[:log], status, toolbar:<open|flag|explain|follow>, menu:<Project|Open|Log>[:<item>]`;

const TARGET = new RegExp(
  `^(?:${[
    `tab:(?:${TABS.join('|')}|assistant)`,
    String.raw`records(?::row:\d+)?`,
    'detail(?::node:.+)?',
    'graph(?::.+)?',
    'topology(?::node:.+|:verdict)?',
    String.raw`source(?::java:[^:]+)?(?::line:\d+)?`,
    'patterns|compare|report|filter|histogram|fields|flags|project(?::log|:roots)?|status',
    'toolbar:(?:open|flag|explain|follow)',
    'menu:(?:Project|Open|Log)(?::.+)?',
  ].join('|')})$`,
);

/** Names by which other analysers' prompts know the same things. */
const ALIASES = new Map([
  ['tab:summary', 'tab:patterns'],
  ['tab:graph', 'tab:charts'],
  ['project:graph', 'tab:topology'],
]);

export const spotSchema = z.strictObject({
  target: z.string(),
  caption: z.string().max(CAPTION_CHARS, `A caption can have ${CAPTION_CHARS} characters. Shorten it.`).optional(),
});
export type Spot = z.infer<typeof spotSchema>;

export const isTarget = (name: string): boolean => TARGET.test(name);

/** The window's own name for a target. Throws, listing the forms, for what is none. */
export function toTarget(written: string): string {
  const target = ALIASES.get(written) ?? written;
  if (!isTarget(target)) throw new Error(`"${written}" is no target. Use one of: ${TARGET_FORMS}.`);
  return target;
}

/** Whether a walk may point at it. Playing one never opens a menu or singles out a button to press. */
export const isLasting = (target: string): boolean => isTarget(target) && !/^(?:menu|toolbar):/.test(target);

/** The record whose row this is. */
export function rowOf(target: string): number | undefined {
  return target.startsWith('records:row:') ? Number(target.slice('records:row:'.length)) : undefined;
}

/** The tab that must be shown for a target to be there. */
export function tabOf(target: string): Tab | undefined {
  if (/^(?:records|detail|toolbar:flag|toolbar:explain)/.test(target)) return 'records';
  if (target.startsWith('graph')) return 'charts';
  if (target === 'project:roots') return 'source';
  if (target === 'report') return 'reports';
  return (['topology', 'source', 'patterns', 'compare'] as const).find((tab) => target.startsWith(tab));
}
