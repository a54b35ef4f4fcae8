// What becomes of a line that a terminal would not pass to the model.
import type { SessionInfo } from '../../../protocol/claude-events.ts';

/** They change nothing outside the running session. */
export const HARMLESS = new Map([
  ['compact', 'Summarise the conversation to make room'],
  ['context', 'Show what fills the context'],
  ['model', 'Show or change the model for this session'],
  ['usage', 'Show what this session has used'],
  ['cost', 'Show what this session has cost'],
]);

const NEW_CHAT = new Set(['clear', 'reset', 'new']);

/** They change the set-up or the conversation's identity, or act outside it. */
const TERMINAL_ONLY = new Set(
  `add-dir agents bug config doctor exit export fast feedback fork goal heapdump hooks init insights login logout mcp
   memory output-style permissions plugin quit reload-plugins reload-skills rename resume rewind settings`.split(/\s+/),
);

export type Line =
  /** `literal` keeps Claude Code from reading a path at the start as a command. */
  | { kind: 'text'; literal: boolean }
  | { kind: 'command' }
  | { kind: 'newChat'; command: string }
  | { kind: 'refused'; message: string; unknown?: string };

/** The user's own skills and commands, which only Full loads. One that is named like a command above goes by that. */
export function ownCommands(session: SessionInfo | null): Map<string, string> {
  const isTaken = (name: string): boolean => HARMLESS.has(name) || NEW_CHAT.has(name) || TERMINAL_ONLY.has(name);
  const own = session?.profile === 'full' ? session.commands.filter(({ name }) => !isTaken(name.toLowerCase())) : [];
  return new Map(own.map(({ name, description }) => [name, description]));
}

/** `text` is trimmed. The in-app assistant has no commands, and no terminal's shortcuts to be mistaken for. */
export function classify(text: string, hosted: boolean, session: SessionInfo | null = null): Line {
  if (hosted && ownCommands(session).has(/^\/(\S+)/.exec(text)?.[1] ?? '')) return { kind: 'command' };
  const [command, written] = /^\/([\w:-]+)(?=\s|$)/.exec(text) ?? [];
  const name = written?.toLowerCase() ?? '';
  if (command && NEW_CHAT.has(name)) return { kind: 'newChat', command };
  if (!hosted) return { kind: 'text', literal: true };
  if (/^[!#]/.test(text)) {
    const message = `A line that starts with ${text[0]} is a shortcut of Claude Code’s terminal, and is not available here. Use a terminal for that, or start with a word.`;
    return { kind: 'refused', message };
  }
  if (!command) return { kind: 'text', literal: text.startsWith('/') };
  if (HARMLESS.has(written ?? '')) return { kind: 'command' };
  const message = `${command} is not available in Inquest. Use Claude Code in a terminal for that.`;
  if (TERMINAL_ONLY.has(name)) return { kind: 'refused', message };
  const skills = session?.profile === 'full' ? '' : ' Your own skills and commands work once Full has started.';
  return { kind: 'refused', message: `${message}${skills} If you meant a path, start with a word.`, unknown: command };
}
