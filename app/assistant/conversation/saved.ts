import * as z from 'zod';
import { callSchema } from '../transcript/entry.ts';
import { setupSchema } from './setup.ts';

export const CONVERSATION_VERSION = 1;

/** A message as the model is to get it. `literal` switches off `/` and `@`. */
const outgoing = z.object({ text: z.string(), literal: z.boolean() });
export type Outgoing = z.infer<typeof outgoing>;

const turn = z.object({
  /** Null for a turn that a background task started. */
  messageId: z.string().nullable(),
  startedAt: z.number(),
  /** Kept until the turn is known to have begun, so that a reload can send it again. */
  outgoing: outgoing.nullable(),
  answered: z.boolean(),
  stopping: z.boolean(),
});

/** The part of a conversation's state that outlasts the page. */
export const savedSchema = z.object({
  version: z.literal(CONVERSATION_VERSION),
  id: z.string(),
  title: z.string().default(''),
  updatedAt: z.number().default(0),
  /** Who answers. Null until somebody has been asked. */
  engine: z.enum(['hosted', 'in-app', 'external', 'imported']).nullable().default(null),
  entryCount: z.int().default(0),
  turns: z.int().default(0),
  callCount: z.int().default(0),
  /** The last of the helper's events that this state includes. */
  seq: z.int().default(0),
  process: z.enum(['none', 'starting', 'running', 'ending']).default('none'),
  /** Of the latest process. */
  setup: setupSchema.nullable().default(null),
  /** A hash of the note that it was given. */
  note: z.string().default(''),
  /** The user chose to keep the process in its folder when the project changed. */
  keepsFolder: z.boolean().default(false),
  /** What Claude Code can resume. */
  sessionId: z.string().nullable().default(null),
  spentUsd: z.number().default(0),
  /** The part of that which no answer has shown yet. */
  unshownUsd: z.number().default(0),
  /** The process's own running total, whose growth is what was spent. */
  totalCostUsd: z.number().default(0),
  /** A subscription pays, so no dollar figure is shown. */
  onPlan: z.boolean().default(false),
  turn: turn.nullable().default(null),
  streaming: z.string().default(''),
  /** The calls that have not ended. */
  calls: z.array(callSchema).default([]),
});
export type Saved = z.infer<typeof savedSchema>;

export function newConversation(id: string): Saved {
  return savedSchema.parse({ version: CONVERSATION_VERSION, id });
}
