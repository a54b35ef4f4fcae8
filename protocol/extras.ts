import * as z from 'zod';
import { folder } from './claude.ts';
import { tool, toolInput, toolResult } from './tools.ts';

/** A request to this route is passed on to the URL in its `RELAY_HEADERS.to`, with the secret saved for that origin. */
export const RELAY_ROUTE = '/relay';

/** MCP over HTTP, while a window has external access on. */
export const EXTERNAL_ROUTE = '/mcp';

export const RELAY_HEADERS = {
  to: 'x-relay-to',
  purpose: 'x-relay-purpose',
} as const;

export const relayPurpose = z.enum(['review', 'assistant', 'cluster']);
export type RelayPurpose = z.infer<typeof relayPurpose>;

const headerSafe = z
  .string()
  .trim()
  .regex(/^[\x21-\x7e]{1,8000}$/, 'Expected a key with no spaces in it');

/** All that a client can learn about a secret. */
export const secretStatus = z.strictObject({
  /** `memory` lasts until the helper exits. */
  keptIn: z.enum(['keychain', 'memory', 'environment']),
  lastFour: z.string(),
});
export type SecretStatus = z.infer<typeof secretStatus>;

export const clusterSignIn = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('none') }),
  z.strictObject({ kind: z.literal('basic'), user: z.string(), password: z.string() }),
  z.strictObject({ kind: z.literal('apiKey'), key: headerSafe }),
  z.strictObject({ kind: z.literal('bearer'), token: headerSafe }),
]);
export type ClusterSignIn = z.infer<typeof clusterSignIn>;

/** It counts up to its last slash, so `https://host/search/logs-*` names the cluster at `https://host/search/`. */
const url = z.url({ protocol: /^https?$/ });

export const extraRequests = {
  'apiKey.status': { params: z.strictObject({}), result: secretStatus.nullable() },
  'apiKey.set': { params: z.strictObject({ key: headerSafe }), result: secretStatus },
  'apiKey.delete': { params: z.strictObject({}), result: z.null() },
  /** Null unless the user has connected this cluster; the relay reaches no other. */
  'cluster.status': { params: z.strictObject({ url }), result: secretStatus.nullable() },
  /** `ca` is a certificate in PEM. Without `remember`, the connection lasts until the helper exits. */
  'cluster.connect': {
    params: z.strictObject({ url, signIn: clusterSignIn, ca: z.string().optional(), remember: z.boolean() }),
    result: secretStatus,
  },
  'cluster.forget': { params: z.strictObject({ url }), result: z.null() },
  /** Offers this window's verbs to MCP clients until it closes them or disconnects. */
  'external.open': {
    params: z.strictObject({ tools: z.array(tool).max(100), closeWhileClaudeRuns: z.boolean() }),
    result: z.null(),
  },
  'external.close': { params: z.strictObject({}), result: z.null() },
  'external.answer': { params: z.strictObject({ requestId: z.string(), result: toolResult }), result: z.null() },
  /** The shell command that resumes a session in a terminal, with the verbs attached. */
  'claude.terminalCommand': { params: z.strictObject({ sessionId: z.uuid(), folder }), result: z.string() },
};

export const extraEvents = {
  'external.call': z.strictObject({ requestId: z.string(), tool: z.string(), input: toolInput }),
  /** The client gave up, or the helper's deadline passed: the call must not run now. */
  'external.withdrawn': z.strictObject({ requestId: z.string() }),
};
