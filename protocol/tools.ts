import * as z from 'zod';

/** The MCP server that carries the verbs to the hosted Claude Code. */
export const BRIDGE_NAME = 'inquest';

/** Claude Code calls the tool `analyser_read` by this prefix and that name. */
export const BRIDGE_PREFIX = `mcp__${BRIDGE_NAME}__`;

export const toolInput = z.custom<Record<string, unknown>>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'Expected an object',
);

/** A verb as MCP lists it. */
export const tool = z.strictObject({
  name: z.string().regex(/^[a-z][a-z_]{0,50}$/),
  description: z.string(),
  /** A JSON Schema of type `object`. */
  inputSchema: toolInput,
  annotations: z.record(z.string(), z.union([z.string(), z.boolean()])).optional(),
});
export type Tool = z.infer<typeof tool>;

export const toolResult = z.strictObject({
  content: z.array(
    z.discriminatedUnion('type', [
      z.strictObject({ type: z.literal('text'), text: z.string() }),
      z.strictObject({ type: z.literal('image'), data: z.string(), mimeType: z.string() }),
    ]),
  ),
  isError: z.boolean().optional(),
});
export type ToolResult = z.infer<typeof toolResult>;
