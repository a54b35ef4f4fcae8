import * as z from 'zod';
import { tokenize } from '../log/filter/tokens.ts';
import { quote, writeValue } from '../log/filter/write.ts';
import { writeKey } from '../log/formula/tokens.ts';
import type { Core } from './core.ts';
import { itemName } from './reports/report.ts';
import { createShelf, type Shelf } from './shelf.ts';
import { mapTexts } from './texts.ts';

const MAX_STEPS = 50;
const PARAMETER = /\{\{(\w+)\}\}/g;
const NUMBER = /^-?\d+(?:\.\d+)?$/;
const FORMULA_KEYS = /^(?:expr|when|rowWhen)$/;
const NUMBER_KEYS = /^(?:limit|count|before|after|above|below|value|line|step|from|to|at|recordIndex(?:es)?)$/;

export const bindSchema = z.record(z.string(), z.union([z.string(), z.number()]));
export type Bind = z.infer<typeof bindSchema>;

const stepSchema = z.object({ verb: z.string(), input: z.record(z.string(), z.unknown()).default({}) });

export const analysisSchema = z.object({
  name: itemName,
  description: z.string().default(''),
  /** For the parameters that a run does not bind. */
  defaults: bindSchema.default({}),
  steps: z
    .array(stepSchema)
    .min(1, 'An analysis needs a step.')
    .max(MAX_STEPS, `An analysis can have ${MAX_STEPS} steps. Split it.`),
});

/** Verb calls to make in order. `{{name}}` in any text of an input is a parameter. */
export type Analysis = z.infer<typeof analysisSchema>;
export type AnalysisStep = z.infer<typeof stepSchema>;

export function createAnalyses(core: Core): Shelf<Analysis> {
  return createShelf(core, { key: 'analyses', noun: 'analysis', schema: analysisSchema });
}

export function parametersOf(steps: unknown): string[] {
  return [...new Set(Array.from(JSON.stringify(steps).matchAll(PARAMETER), ([, name]) => name!))];
}

/** The calls to make. Throws, before any is made, for a parameter that is unknown or has no value, and for recursion. */
export function bindSteps({ name, steps, defaults }: Analysis, bind: Bind = {}): AnalysisStep[] {
  const nested = steps.findIndex(({ verb, input }) => verb.endsWith('open') && 'analysis' in input);
  if (nested !== -1) throw new Error(`Step ${nested + 1} of "${name}" runs an analysis. Put that one's steps there.`);
  const parameters = parametersOf(steps);
  const values = new Map(Object.entries({ ...defaults, ...bind }).map(([key, value]) => [key, String(value)]));
  const unknown = Object.keys(bind).find((key) => !parameters.includes(key));
  if (unknown !== undefined) {
    throw new Error(`"${name}" has no parameter "${unknown}". It takes ${parameters.join(', ') || 'none'}.`);
  }
  const unbound = parameters.filter((parameter) => !values.has(parameter));
  if (unbound.length > 0) throw new Error(`"${name}" needs a value for ${unbound.join(', ')}. Give it in bind.`);

  const fill: Fill = (text, write = (value) => value) =>
    text.replace(PARAMETER, (_, parameter: string, at: number) => write(values.get(parameter)!, at));
  return steps.map(({ verb, input }) => ({
    verb,
    input: mapTexts(input, (text, key) => bindText(text, key, fill)) as AnalysisStep['input'],
  }));
}

type Fill = (text: string, write?: (value: string, at: number) => string) => string;

const hasParameter = (text: string): boolean => text.search(PARAMETER) !== -1;

function bindText(text: string, key: string, fill: Fill): string | number {
  if (!hasParameter(text)) return text;
  if (key === 'where') return bindFilter(text, fill);
  if (FORMULA_KEYS.test(key)) return bindFormula(text, fill);
  const filled = fill(text);
  return NUMBER_KEYS.test(key) && NUMBER.test(filled) ? Number(filled) : filled;
}

/** Each value that holds a parameter is written anew, so nothing in what is bound can become syntax. */
function bindFilter(filter: string, fill: Fill): string {
  return tokenize(filter).reduceRight((text, token) => {
    if (token.kind !== 'term' || !token.value.parts.some(hasParameter)) return text;
    const { parts, quoted, regex, start, end } = token.value;
    if (regex) throw new Error(`A parameter cannot stand in a regular expression, as in ${parts[0]}. Use * around it.`);
    const write = token.field && !quoted && parts.length === 1 ? writeValue : quote;
    return text.slice(0, start) + parts.map((part) => part && write(fill(part))).join('*') + text.slice(end);
  }, filter);
}

/** In quotes a parameter is text; elsewhere it is a number, or the name of a field. */
function bindFormula(formula: string, fill: Fill): string {
  return fill(formula, (value, at) => {
    if (/["`\\]/.test(value))
      throw new Error(`A formula cannot hold ${value}. Bind a value with no quote or backslash.`);
    if (/["`]/.test(formula.slice(0, at).replace(/"[^"]*"|`[^`]*`/g, ''))) return value;
    return NUMBER.test(value) ? value : writeKey(value);
  });
}
