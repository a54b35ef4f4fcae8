// What a transcript is made of. An entry that changes is a new object with the same `id`.
import * as z from 'zod';
import { toolInput } from '../../../protocol/tools.ts';
import { RISK_LEVELS } from '../../review/finding.ts';
import type { Change } from '../../workspace/changes.ts';
import { viewSchema } from '../../workspace/view.ts';

/** `id` is the entry's position in its conversation, and `at` is in epoch milliseconds. */
const common = { id: z.int().nonnegative(), at: z.number().min(0).max(8.64e15) };

/** Something from the window that goes with a question, such as a record or a handoff. */
const attachmentSchema = z.object({ label: z.string(), text: z.string() });
export type Attachment = z.infer<typeof attachmentSchema>;

const decisionSchema = z.object({
  outcome: z.enum([
    'approved',
    'denied',
    'unanswered',
    'withdrawn',
    'notInSafe',
    'changesNothing',
    'insideFolder',
    'question',
    /** The local rules found it critical. */
    'blocked',
    'refused',
  ]),
  by: z.enum(['user', 'option', 'deadline', 'inquest', 'claudeCode']),
  turn: z.int(),
  /** Why it was refused. */
  reason: z.string().optional(),
});
export type Decision = z.infer<typeof decisionSchema>;

const riskSchema = z.object({
  level: z.enum(RISK_LEVELS),
  findings: z.array(
    z.object({ rule: z.string(), level: z.enum(RISK_LEVELS), reason: z.string(), evidence: z.string() }),
  ),
  /** Claude's verdict, or why there is none, as plain text. */
  opinion: z.string().optional(),
  /** What was sent for that verdict. */
  sent: z.string().optional(),
});
export type Risk = z.infer<typeof riskSchema>;

const side = z.object({ view: z.looseObject({}), flags: z.array(z.looseObject({ recordIndex: z.int() })) });
const change = z.custom<Change>((value) => {
  const { data } = z.object({ logId: z.string(), before: side, after: side }).safeParse(value);
  return data !== undefined && [data.before, data.after].every(({ view }) => viewSchema.safeParse(view).success);
});

const resultSchema = z.object({
  /** For a verb, exactly what was handed over. For another tool, its start. */
  text: z.string(),
  /** The length of all of it. */
  length: z.int(),
  isError: z.boolean(),
  /** A PNG in base64. */
  image: z.base64().optional(),
});
export type CallResult = z.infer<typeof resultSchema>;

export const callSchema = z.object({
  ...common,
  kind: z.literal('call'),
  toolUseId: z.string(),
  /** As the model named it. */
  tool: z.string(),
  /** Set when the tool is one of ours. */
  verb: z.string().nullable(),
  input: toolInput,
  subagent: z.boolean(),
  state: z.enum(['running', 'waiting', 'done', 'failed']),
  /** Set before a verb runs, so that a reload never runs it a second time. */
  started: z.boolean().optional(),
  decision: decisionSchema.optional(),
  risk: riskSchema.optional(),
  result: resultSchema.optional(),
  /** The log that the result is about. */
  logId: z.string().optional(),
  /** What it changed in the view, for undoing it or showing it again. */
  change: change.optional(),
  /** Why text in the result reads like an instruction to a model. */
  marks: z.array(z.string()).optional(),
});

export const entrySchema = z.discriminatedUnion('kind', [
  z.object({ ...common, kind: z.literal('user'), text: z.string(), attachments: z.array(attachmentSchema) }),
  /** Markdown. `cutOff` marks words that were still being streamed when the turn ended. */
  z.object({ ...common, kind: z.literal('answer'), text: z.string(), subagent: z.boolean(), cutOff: z.boolean() }),
  callSchema,
  z.object({ ...common, kind: z.literal('note'), tone: z.enum(['info', 'warning', 'error']), text: z.string() }),
  z.object({
    ...common,
    kind: z.literal('end'),
    outcome: z.enum(['done', 'stopped', 'failed']),
    durationMs: z.number(),
    /** Null on a plan. */
    costUsd: z.number().nullable(),
    estimated: z.boolean(),
  }),
]);

export type Entry = z.infer<typeof entrySchema>;
export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;
export type CallEntry = EntryOf<'call'>;
