// The launcher takes the same options as the commands that read a log, and hands them to the window.
import type { Command } from 'commander';
import type { Launch } from '../../protocol/pairing.ts';
import { type LogFlags, readOptionsOf, type ScopeFlags, withLogOptions, withScopeOptions } from './log-options.ts';

export function add(command: Command): Command {
  return withLogOptions(withScopeOptions(command));
}

export function read({ where, since, until, ...flags }: LogFlags & ScopeFlags): Omit<Launch, 'logs'> {
  return { ...readOptionsOf(flags), where, since, until };
}
