import * as z from 'zod';
import type { Tool, ToolResult } from '../../protocol/tools.ts';
import type { Result, Verb } from './verb.ts';

export const TOOL_PREFIX = 'analyser_';

/** Callers name a verb with the tools' prefix or without it. */
export function verbNameOf(written: string): string {
  return written.startsWith(TOOL_PREFIX) ? written.slice(TOOL_PREFIX.length) : written;
}

/** A verb as MCP and the Messages API list it. */
export function toTool(verb: Verb<unknown>): Tool {
  const { name, description, input, mostlyAsked } = verb;
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input, { io: 'input', override: dropNoise });
  return {
    name: TOOL_PREFIX + name,
    description,
    inputSchema,
    annotations: { destructiveHint: mostlyAsked === true || 'approval' in verb, openWorldHint: false },
  };
}

/** Every word of the tool list is paid for in each request, and these tell a model nothing. */
function dropNoise({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
}

/** What a model or an MCP client receives for a call's outcome. */
export function toToolResult(outcome: { ok: true; result: Result } | { ok: false; error: string }): ToolResult {
  if (!outcome.ok)
    return { content: [{ type: 'text', text: JSON.stringify({ ok: false, error: outcome.error }) }], isError: true };
  const { image, ...result } = outcome.result;
  const content: ToolResult['content'] = [{ type: 'text', text: JSON.stringify({ ok: true, result }) }];
  if (image !== undefined) content.push({ type: 'image', data: image, mimeType: 'image/png' });
  return { content };
}
