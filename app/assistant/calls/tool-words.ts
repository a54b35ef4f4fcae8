// What one of Claude Code's own tools, or an MCP server's, would do, from the call's own input.
import { inputText, type ToolCall } from '../../review/finding.ts';
import { type Approval, quoted } from '../../verbs/verb.ts';

const CHANGES_FILE = 'The file changes on your disk, and Inquest cannot undo it.';
const READS = 'What it reads goes to Claude as it is, with no secret masked.';

/** For each tool: the input that the sentence quotes, the words before it, and what follows. */
const BUILT_IN = new Map<string, [key: string, action: string, consequence: string]>([
  ['Bash', ['command', 'run the command', 'It runs on your computer as you, and Inquest cannot undo it.']],
  ['PowerShell', ['command', 'run the command', 'It runs on your computer as you, and Inquest cannot undo it.']],
  ['Read', ['file_path', 'read the file', READS]],
  ['Grep', ['pattern', 'search files for', READS]],
  ['Glob', ['pattern', 'list the files that match', 'Claude sees their names.']],
  ['Write', ['file_path', 'write the file', 'It replaces any file of that name, and Inquest cannot undo it.']],
  ['Edit', ['file_path', 'edit the file', CHANGES_FILE]],
  ['NotebookEdit', ['notebook_path', 'edit the notebook', CHANGES_FILE]],
  ['WebFetch', ['url', 'fetch', 'That site sees the whole address, and its page goes to Claude.']],
  ['WebSearch', ['query', 'search the web for', 'The search leaves your computer.']],
  ['Agent', ['description', 'start a subagent to', 'Its own calls are checked like any other.']],
  ['Skill', ['skill', 'use the skill', 'Claude follows its instructions, and it may run commands.']],
]);

const serverTool = (tool: string): string[] => /^mcp__(.+?)__(.+)$/.exec(tool)?.slice(1) ?? [];

export function describeToolCall(call: ToolCall): Approval {
  const [key = '', action, consequence = 'Inquest does not know what this tool does. Read its input.'] =
    BUILT_IN.get(call.tool) ?? [];
  const value = inputText(call, key);
  if (action && value !== undefined) return { action: `${action} ${quoted(value)}`, consequence };
  return { action: `use the tool ${quoted(serverTool(call.tool)[1] ?? call.tool)}`, consequence };
}

export function describeOwner(tool: string, verb: string | null): string {
  if (verb !== null) return `${verb}, one of Inquest’s own tools`;
  const [server, name] = serverTool(tool);
  return server ? `${name}, a tool of the MCP server ${quoted(server)}` : `${tool}, a tool built into Claude Code`;
}

export function editsIn(call: ToolCall): { before: string; after: string }[] {
  const after = inputText(call, call.tool === 'Write' ? 'content' : 'new_string');
  if ((call.tool !== 'Write' && call.tool !== 'Edit') || after === undefined) return [];
  return [{ before: inputText(call, 'old_string') ?? '', after }];
}
