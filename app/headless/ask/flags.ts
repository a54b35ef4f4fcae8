import type { Profile } from '../../../protocol/claude-events.ts';
import type { PermissionMode } from '../../../protocol/policy.ts';
import type { ScriptedFlags } from '../scripted-options.ts';

export interface AskFlags extends ScriptedFlags {
  folder?: string;
  trust?: string | true;
  profile?: Profile;
  mode?: PermissionMode;
  model?: string;
  maxUsd?: number;
  resume?: string;
  claude?: string;
  inApp?: boolean;
  json?: boolean;
}
