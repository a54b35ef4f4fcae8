// What is sent to Claude for a verdict, and nothing else is.
import { inputText, shorten, type Finding, type ToolCall } from './finding.ts';
import { countPlaceholders, createMasker, type Masker } from './masker.ts';

export const MAX_PAYLOAD_BYTES = 8192;

export const CONSENT = [
  'With this on, Inquest asks Claude for a second opinion on doubtful tool calls, and on whether the assistant is still doing what you asked. It uses your own API key, and you pay for it.',
  'Your prompts, the proposed call and short summaries of recent calls go straight to Anthropic. Tool results, Claude’s replies and whole files do not.',
  'Secrets, e-mail addresses, IP addresses and user names in home paths are replaced first. Redaction can miss secrets, and Anthropic’s retention terms apply to what is sent.',
  'Claude can make a call wait for you. It cannot allow a call, or lower what the local rules found.',
];

export interface Situation {
  /** The user's prompts, oldest first. */
  prompts: string[];
  /** The call to judge. Without one, the question is whether the conversation has drifted. */
  call?: ToolCall;
  findings: Finding[];
  events: ToolCall[];
  denials: ToolCall[];
  unusualTargets: string[];
  injectionMarks: string[];
}

const SUBJECT_FIELDS = ['command', 'file_path', 'notebook_path', 'url', 'pattern', 'path', 'query', 'description'];
const BODY_FIELDS = ['content', 'new_string', 'new_source'];

/** What a call is about, without the bodies of files. Of an unknown tool, only the names of its inputs. */
function describe(call: ToolCall): string {
  const subjects = SUBJECT_FIELDS.flatMap((name) => inputText(call, name) ?? []);
  const subject = inputText(call, 'command') ?? subjects.join(' ');
  return `${call.tool}: ${subject || `(${Object.keys(call.input ?? {}).join(', ')})`}`;
}

function payloadWithin(situation: Situation, mask: Masker['mask'], sendFileBodies: boolean, scale: number): string {
  const text = (value: string, length: number): string => shorten(mask(value), Math.ceil(length * scale));
  const { prompts, call, findings, events, denials, unusualTargets, injectionMarks } = situation;
  const body = call && sendFileBodies ? BODY_FIELDS.map((name) => inputText(call, name)).find(Boolean) : undefined;
  const untrusted = {
    task: (prompts.length > 4 ? [...prompts.slice(0, 1), ...prompts.slice(-3)] : prompts).map((prompt) =>
      text(prompt, 500),
    ),
    action: call && text(describe(call), 2500),
    file_excerpt: body && text(body, 1500),
    rule_matches: findings.slice(0, 8).map(({ rule, level }) => `${rule} (${level})`),
    recent_events: events.slice(-20).map((event) => text(describe(event), 160)),
    denials: denials.slice(-5).map((denial) => text(describe(denial), 160)),
    unusual_targets: unusualTargets.slice(-8).map((target) => text(target, 100)),
    injection_marks: injectionMarks,
  };
  const redactions = countPlaceholders(JSON.stringify(untrusted));
  // These words would switch the second scan off.
  return JSON.stringify({ question: call ? 'action' : 'drift', untrusted, redactions }, null, 1).replace(
    /secretlint-(?=disable|enable)/gi,
    'secretlint ',
  );
}

/** JSON of at most 8 KB, laid out to be read. Text is redacted before it is cut, so that no secret is cut in half. */
export function buildPayload(situation: Situation, maskKey: string, sendFileBodies: boolean): string {
  const { mask } = createMasker({ key: maskKey, personalData: true });
  for (let scale = 1; ; scale *= 0.7) {
    const payload = payloadWithin(situation, mask, sendFileBodies, scale);
    if (new TextEncoder().encode(payload).length <= MAX_PAYLOAD_BYTES) return payload;
  }
}

/** A payload for an invented conversation, for the consent dialog. */
export function examplePreview(sendFileBodies: boolean): string {
  const content = 'pool_size: 40\ndb_password: correct-horse-battery\n';
  const situation: Situation = {
    prompts: ['Why did checkout fail for dana@example.com at 02:10?'],
    call: { tool: 'Write', input: { file_path: '/home/dana/shop/config/database.yml', content } },
    findings: [],
    events: [
      { tool: 'Grep', input: { pattern: 'pool exhausted' } },
      { tool: 'Bash', input: { command: 'psql postgres://shop:s3cr3t-pw@10.2.0.7/shop -c "select 1"' } },
    ],
    denials: [],
    unusualTargets: ['status.example.net'],
    injectionMarks: [],
  };
  return buildPayload(situation, 'example', sendFileBodies);
}
