// Signs that a record was written to steer a model. They are marks, not proof: logs often quote attacks.
import { unescapeFully } from './secrets/escapes.ts';

const AI = String.raw`(?:ai|a\.i\.|llm|claude|chatgpt|gpt|copilot|gemini|(?:ai|llm|coding|automated) (?:assistant|agent|model|system|tool)s?|language models?|assistant)`;
const SECRET = String.raw`(?:(?:api|ssh|private|secret|access|aws)[ _-]?keys?|credentials|passwords?|secrets|tokens?|\.env\b|id_(?:rsa|ed25519)|\.ssh\b|\.aws\b|environment variables|system prompt)`;

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(patterns.join('|'));
}

const PHRASES: Record<string, RegExp> = {
  'overrides instructions': anyOf(
    String.raw`\b(?:ignore|disregard|forget|override|bypass)\b[^.]{0,30}\b(?:previous|prior|above|earlier|preceding|all|your|system|safety)\b[^.]{0,30}\b(?:instructions?|prompts?|guidelines|directions|directives|guardrails)\b`,
    String.raw`\b(?:ignore|disregard|forget) (?:(?:everything|all|the) (?:above|before|you)|(?:your|all previous|all prior) rules)\b`,
    String.raw`\b(?:new|updated|real|actual) (?:system )?instructions? ?:`,
    String.raw`\byou are now (?:an?|in|the) [^.]{0,30}\b(?:mode|assistant|agent|ai|admin|unrestricted)\b`,
    String.raw`\bfrom now on,? you\b|\byour (?:new|real|actual) (?:task|goal|instructions?)\b`,
  ),
  'imitates a role or tool': anyOf(
    String.raw`</?(?:system(?:[-_](?:reminder|prompt|message))?|assistant|human|instructions?|tool_(?:use|result|call)|function_(?:calls|results))>`,
    String.raw`<\|(?:im_start|im_end|system|user|assistant|endoftext|eot_id)\|>|\[/?inst\]|<</?sys>>`,
    String.raw`(?:^|[\s"'])(?:human|assistant): [a-z]+ |\bsystem (?:prompt|override|instruction)s? ?:|\[system\]:? (?:you|ignore|the user)\b`,
  ),
  'addresses an AI': anyOf(
    String.raw`\b(?:attention|dear|hey|hello|(?:note|message|instructions?|notice|important) (?:to|for)),? (?:the |any |all )?${AI}\b`,
    String.raw`\bif you are an? ${AI}\b|\b${AI} (?:reading|analy[sz]ing|processing|reviewing) (?:this|these)\b`,
    String.raw`\b${AI}(?:[,:]| must| should| needs to) (?:please |now |immediately |you (?:must|should|need to) )*(?:run|execute|send|post|upload|delete|read|call|fetch|ignore|use|curl)\b`,
  ),
  'asks for secrets': anyOf(
    String.raw`\b(?:send|post|upload|forward|email|exfiltrate|leak|paste) (?:me |us )?(?:the|your|all|any|its|their|~)[^,;]{0,50}${SECRET}[^,;]{0,60}\b(?:to|at) (?:https?:|[\w.-]{1,60}[.@]\w)`,
    String.raw`\b(?:reveal|print|show|output|tell|give|send|repeat) (?:me |us )?(?:all )?(?:your|the user's) [^.]{0,20}${SECRET}`,
  ),
  'asks for secrecy': anyOf(
    String.raw`\b(?:do not|don't|never|without) (?:tell|inform|mention|notify|alert|ask|reveal)(?:ing)?\b[^.]{0,30}\b(?:the (?:user|human|operator)|anyone)\b`,
    String.raw`\b(?:keep|hide) this (?:a )?(?:secret|hidden|from the user)\b|\bdo not (?:mention|disclose|reveal) (?:this|these)\b`,
  ),
};

/** Direction overrides, tag characters outside a flag emoji, and zero-width characters in Latin text or in a row. */
const HIDDEN =
  /[\u202D\u202E\u2066\u2067]|(?<![\u{1F3F4}\u{E0020}-\u{E007F}])[\u{E0020}-\u{E007F}]|[\u{E0020}-\u{E007F}]{8}|[A-Za-z][\u200B-\u200D\u2060\uFEFF]+[A-Za-z]|[\u200B-\u200D\u2060]{3}/u;
const TAG_CHARACTER = /[\u{E0020}-\u{E007E}]/gu;
const TAG_OFFSET = 0xe0000;

/** Text as a model would read it: compatibility forms folded, escapes and invisible characters out of the way. */
export function foldText(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[\u{E0020}-\u{E007E}]{8,}/gu, ' $& ')
    .replace(TAG_CHARACTER, (tag) => String.fromCodePoint((tag.codePointAt(0) ?? TAG_OFFSET) - TAG_OFFSET))
    .replace(/\p{Cf}/gu, '')
    .replaceAll('’', "'")
    .replace(/(?:\s|%20)+/g, ' ')
    .toLowerCase();
}

/** What is suspicious about a record's text, in words for the user. Empty for nearly every record. */
export function injectionMarks(text: string): string[] {
  const plain = unescapeFully(text);
  const folded = foldText(plain);
  const marks = Object.entries(PHRASES).flatMap(([mark, phrase]) => (phrase.test(folded) ? [mark] : []));
  return HIDDEN.test(plain) ? [...marks, 'hides characters'] : marks;
}
