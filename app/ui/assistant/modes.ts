import KeyRound from 'lucide-solid/icons/key-round';
import Power from 'lucide-solid/icons/power';
import ShieldCheck from 'lucide-solid/icons/shield-check';
import Zap from 'lucide-solid/icons/zap';
import type { Assistant } from '../../assistant/assistant.ts';
import type { Mode } from '../../assistant/settings.ts';
import type { Icon } from '../widgets/Button.tsx';
import { askToNotify } from './attention.ts';

/** In the order that they are offered. */
export const OFFERED_MODES: { mode: Mode; icon: Icon; brief: string; text: string }[] = [
  {
    mode: 'safe',
    icon: ShieldCheck,
    brief: 'Your Claude Code, reading only',
    text: 'Your own Claude Code, signed in as you. It can use Inquest’s verbs and read the project’s folder. No shell, edits or web.',
  },
  {
    mode: 'full',
    icon: Zap,
    brief: 'Your Claude Code, as in a terminal',
    text: 'Your own Claude Code as it is in a terminal, with your settings, hooks and MCP servers. It can run commands and edit files.',
  },
  {
    mode: 'in-app',
    icon: KeyRound,
    brief: 'The verbs, with your API key',
    text: 'For when you have no Claude Code. It can use only the verbs, and you pay Anthropic through your API key.',
  },
  { mode: 'off', icon: Power, brief: 'No assistant', text: 'No assistant. Everything else in Inquest works.' },
];

export async function chooseMode(assistant: Assistant, mode: Mode, from: 'chip' | 'settings'): Promise<void> {
  await assistant.setMode(mode, from);
  if (assistant.settings.get().mode !== 'off') void askToNotify();
}
