import type { Command } from 'commander';
import { type LogFlags, parseList, withLogOptions } from './log-options.ts';

export interface ScriptedFlags extends LogFlags {
  project?: string;
  approve?: string[];
  exchange?: string;
  createProjects?: boolean;
  mask: boolean;
  maskPersonal?: boolean;
}

/** The options of the commands that run verbs. */
export function withScriptedOptions(command: Command): Command {
  return withLogOptions(command)
    .option('--project <folder>', 'work in this project')
    .option('--approve <verbs>', 'allow calls of these verbs that need approval, with commas between', parseList)
    .option('--exchange <folder>', 'the one folder where verbs may write files and read CSV')
    .option('--create-projects', 'let verbs create a project')
    .option('--no-mask', 'hand over secrets as they were logged')
    .option('--mask-personal', 'mask e-mail and IP addresses too');
}
