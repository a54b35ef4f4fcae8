// A transcript in the form that the Messages API takes.
import type { Anthropic } from '@anthropic-ai/sdk';
import type { ToolResult } from '../../../protocol/tools.ts';
import { toolResultOf } from '../conversation/requests.ts';
import type { Entry } from '../transcript/entry.ts';
import { messageText } from '../sending/message-text.ts';

const NO_RESULT = { text: 'The call was cut off and has no result.', length: 0, isError: true };

export function resultBlock(toolUseId: string, { content, isError }: ToolResult): Anthropic.ToolResultBlockParam {
  return {
    type: 'tool_result',
    tool_use_id: toolUseId,
    is_error: isError === true,
    content: content.map((part) =>
      part.type === 'text'
        ? part
        : { type: 'image', source: { type: 'base64', media_type: 'image/png', data: part.data } },
    ),
  };
}

export function toMessages(entries: readonly Entry[]): Anthropic.MessageParam[] {
  const messages: { role: 'user' | 'assistant'; content: Anthropic.ContentBlockParam[] }[] = [];
  function add(role: 'user' | 'assistant', block: Anthropic.ContentBlockParam): void {
    const last = messages.at(-1);
    if (last?.role === role) last.content.push(block);
    else messages.push({ role, content: [block] });
  }
  for (const entry of entries) {
    if (entry.kind === 'user') add('user', { type: 'text', text: messageText(entry.text, entry.attachments) });
    else if (entry.kind === 'answer') add('assistant', { type: 'text', text: entry.text });
    else if (entry.kind === 'call') {
      add('assistant', { type: 'tool_use', id: entry.toolUseId, name: entry.tool, input: entry.input });
      add('user', resultBlock(entry.toolUseId, toolResultOf(entry.result ?? NO_RESULT)));
    }
  }
  return messages;
}
