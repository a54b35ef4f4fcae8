import type { SessionInfo } from '../../protocol/claude-events.ts';
import { shorten } from '../review/finding.ts';
import { baseName } from '../workspace/paths.ts';
import type { Fact, Header } from './assistant.ts';
import { describeProfile, type Setup } from './conversation/setup.ts';
import type { Body, State } from './conversation/state.ts';
import { describeUsd } from './transcript/entry-words.ts';
import { type AssistantSettings, MODE_NAMES } from './settings.ts';

const FOLDER_CHARS = 24;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function billingOf({ session, onPlan, spentUsd, engine }: State, inApp: boolean, limitUsd: number | null): string[] {
  const key = inApp ? 'Your API key' : session?.apiKeySource && `API key: ${session.apiKeySource}`;
  const spent = `${engine === 'in-app' ? 'About ' : ''}${describeUsd(spentUsd)}${limitUsd ? ` of ${describeUsd(limitUsd)}` : ''} spent`;
  const parts = [
    session?.plan ? `Counts against your ${session.plan} plan` : key,
    session?.provider && `Provider: ${session.provider}`,
    !onPlan && (spentUsd > 0 || (session && limitUsd)) && spent,
  ];
  return parts.filter((part) => typeof part === 'string');
}

function describeRateLimit({ status, kind, resetsAtMs }: Body<'rateLimit'>): string {
  const limit = kind ? `${kind.replaceAll('_', ' ')} limit` : 'usage limit';
  const time =
    resetsAtMs && new Date(resetsAtMs).toLocaleString([], { weekday: 'short', hour: '2-digit', minute: '2-digit' });
  return `Your plan’s ${limit} is ${status === 'rejected' ? 'reached' : 'near'}.${time ? ` It resets ${time}.` : ''}`;
}

function detailsOf({ session, unknownEvents, unknownCommands, lastError }: State): Fact[] {
  const added = session?.pathAdded.length ? `, plus ${session.pathAdded.join(', ')}` : '';
  const elsewhere = session?.profile === 'full' ? ', unless your own settings name another address' : '';
  const facts = {
    'Claude Code': session?.cliVersion,
    'Requests go to': session?.requestOrigin && session.requestOrigin + elsewhere,
    PATH: session && `inherited${added}`,
    'Unknown events': unknownEvents > 0 && String(unknownEvents),
    'Unknown commands': unknownCommands.length > 0 && `${unknownCommands.length} (${unknownCommands.join(', ')})`,
    'Last error': lastError,
  };
  return Object.entries(facts).flatMap(([label, value]) => (value ? { label, value } : []));
}

function whatIsLoaded({ profile, instructions, servers }: SessionInfo, docsSite: string): string[] {
  if (profile === 'safe') {
    return [
      `Safe has Inquest’s verbs, and Read, Grep and Glob in its folder. ${instructions ? 'The folder’s CLAUDE.md is loaded' : 'The folder has no CLAUDE.md'}.`,
      'Your own skills, commands, hooks, settings, plugins and MCP servers are not loaded.',
    ];
  }
  return [
    `Full has loaded your settings, skills and hooks, and ${counted(servers.length, 'MCP server')}${servers.length > 0 ? `: ${servers.join(', ')}` : ''}.`,
    ...(docsSite ? [`It may fetch from https://${docsSite} without asking.`] : []),
  ];
}

export function describeHeader(state: State, settings: AssistantSettings, wanted: Setup | null): Header {
  const { session, context, rateLimit } = state;
  const setup = session ? state.setup : wanted;
  const inApp = !session && settings.mode === 'in-app';
  const folder = session?.folder ?? setup?.folder;
  const short = setup?.folder ? shorten(baseName(setup.folder), FOLDER_CHARS) : 'scratch folder';
  return {
    conversationId: state.id,
    title: state.title || 'New chat',
    profile: setup ? describeProfile(setup) : MODE_NAMES[settings.mode],
    model: inApp ? settings.inAppModel : session ? state.model : setup?.model || null,
    folder: setup && { short, full: folder ?? 'A private, empty scratch folder' },
    billing: billingOf(state, inApp, setup ? setup.maxUsd : settings.maxUsd),
    contextShare: context && context.maxTokens > 0 ? Math.min(1, context.usedTokens / context.maxTokens) : null,
    rateLimit: rateLimit && describeRateLimit(rateLimit),
    details: detailsOf(state),
    attention: state.attention,
    about: [
      ...(session ? whatIsLoaded(session, setup?.docsSite ?? '') : []),
      ...(inApp ? ['The in-app assistant has Inquest’s verbs and nothing else.'] : []),
      `${counted(state.turns, 'turn')} and ${counted(state.callCount, 'call')} so far.`,
      ...(session ? ['While this conversation is open here, resuming it in a terminal forks its history.'] : []),
    ],
  };
}
