// A step as the editor holds it: a text for each of its verb's inputs, read back by the type that the verb gives it.
import type * as z from 'zod';
import { TOOL_PREFIX, toTool } from '../../verbs/tools.ts';
import { VERBS } from '../../verbs/verbs.ts';
import { type AnalysisStep, parametersOf } from '../../workspace/analyses.ts';
import { parsePlainly } from '../../workspace/reports/report.ts';

export type Schema = z.core.JSONSchema.JSONSchema;

export interface Row {
  /** `filter.from` names a part of `filter`. */
  name: string;
  text: string;
  /** What was stored. It is kept exactly until the text is changed. */
  stored?: unknown;
}

export interface Draft {
  verb: string;
  rows: Row[];
}

interface Input {
  name: string;
  schema: Schema;
  isRequired: boolean;
}

const branchesOf = (schema: Schema): Schema[] => schema.anyOf?.flatMap(branchesOf) ?? [schema];
const typesOf = (schema: Schema): string[] => branchesOf(schema).flatMap(({ type }) => type ?? []);
const itemsOf = (schema: Schema): Schema | undefined =>
  branchesOf(schema).find(({ type }) => type === 'array')?.items as Schema | undefined;
const isNumeric = (type: string): boolean => type === 'number' || type === 'integer';
const isPlain = (schema: Schema | undefined): boolean =>
  typesOf(schema ?? {}).some((type) => type !== 'object' && type !== 'array' && type !== 'null');

function inputsOf({ properties = {}, required }: Schema, prefix = ''): Input[] {
  return (Object.entries(properties) as [string, Schema][]).flatMap(([key, schema]) => {
    const parts = branchesOf(schema).flatMap((branch) => inputsOf(branch, `${prefix}${key}.`));
    const own = { name: prefix + key, schema, isRequired: prefix === '' && Boolean(required?.includes(key)) };
    return parts.length === 0 || isPlain(schema) ? [own, ...parts] : parts;
  });
}

/** The inputs of each verb that a step can call. */
export const INPUTS = new Map(
  VERBS.filter(({ hostedOnly }) => !hostedOnly).map((verb) => [
    verb.name,
    inputsOf(toTool(verb).inputSchema as Schema),
  ]),
);

export const inputOf = (verb: string, name: string): Input | undefined =>
  INPUTS.get(verb)?.find((input) => input.name === name);

/** All that it can be, when that is a short list. */
export function choicesOf(schema: Schema): string[] | undefined {
  const choices = branchesOf(schema)
    .filter(({ type }) => type !== 'object')
    .map((branch) => branch.enum ?? (branch.const ? [branch.const] : branch.type === 'boolean' && [true, false]));
  return choices.length > 0 && choices.every(Boolean) ? choices.flat().map(String) : undefined;
}

export function hintOf(schema: Schema): string {
  const items = itemsOf(schema);
  if (!isPlain(schema) && !isPlain(items)) return `As JSON. ${schema.description ?? ''}`;
  const about = schema.description?.replaceAll(TOOL_PREFIX, '') ?? items?.enum?.join(', ');
  return about ?? (items ? 'One or more, with commas between' : '');
}

function toText(value: unknown): string {
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) return value.join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function fromText(text: string, schema: Schema, name: string): unknown {
  const [types, items] = [typesOf(schema), itemsOf(schema)];
  if (types.includes('null') && text === 'null') return null;
  if (types.includes('boolean') && (text === 'true' || text === 'false')) return text === 'true';
  if (types.some(isNumeric) && Number.isFinite(Number(text))) return Number(text);
  if (types.every(isNumeric) && types.length > 0 && parametersOf(text).length === 0)
    throw new Error(`${name} must be a number, and “${text}” is not one.`);
  if (items && isPlain(items))
    return text.split(',').flatMap((part) => (part.trim() ? [fromText(part.trim(), items, name)] : []));
  try {
    return isPlain(schema) ? text : JSON.parse(text);
  } catch (cause) {
    throw new Error(`${name} must be JSON, such as [{"label": "limit"}].`, { cause });
  }
}

export function toDraft({ verb: written, input }: AnalysisStep): Draft {
  const verb = written.replace(TOOL_PREFIX, '');
  const rowsOf = (name: string, value: unknown): Row[] =>
    value instanceof Object && INPUTS.get(verb)?.some((each) => each.name.startsWith(`${name}.`))
      ? Object.entries(value).flatMap(([key, part]) => rowsOf(`${name}.${key}`, part))
      : [{ name, text: toText(value), stored: value }];
  return { verb, rows: Object.entries(input).flatMap(([name, value]) => rowsOf(name, value)) };
}

/** What was typed stays where the new verb takes it too, and what that needs is added. */
export function withVerb({ rows }: Draft, verb: string): Draft {
  const inputs = INPUTS.get(verb) ?? [];
  const kept = rows.filter(({ name }) => inputOf(verb, name)).map(({ name, text }) => ({ name, text }));
  const needed = inputs.filter(({ name, isRequired }) => isRequired && !kept.some((row) => row.name === name));
  const added = kept.length + needed.length > 0 ? needed : inputs.slice(0, 1);
  return { verb, rows: [...added.map(({ name }) => ({ name, text: '' })), ...kept] };
}

/** A blank input is left out. Throws a sentence that names the step's mistake. */
export function toStep({ verb, rows }: Draft, position: number): AnalysisStep {
  const input: Record<string, unknown> = {};
  try {
    for (const { name, text, stored } of rows) {
      const isKept = stored !== undefined && toText(stored) === text;
      if (!isKept && text.trim() === '') continue;
      const known = inputOf(verb, name);
      const value = isKept ? stored : known ? fromText(text.trim(), known.schema, name) : text;
      const [key = name, part] = known ? name.split('.') : [];
      const others = typeof input[key] === 'object' ? input[key] : {};
      input[key] = part === undefined ? value : { ...others, [part]: value };
    }
    // What a parameter stands for is known only on a run.
    const schema = VERBS.find(({ name }) => name === verb)?.input;
    if (schema && parametersOf(input).length === 0) parsePlainly(schema, input);
  } catch (cause) {
    throw new Error(`Step ${position + 1}: ${(cause as Error).message}`, { cause });
  }
  return { verb, input };
}
