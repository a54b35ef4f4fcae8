// What each profile asks of Claude Code, and the check that it is what started.
import { randomUUID } from 'node:crypto';
import { isAbsolute } from 'node:path';
import * as z from 'zod';
import type { StartOptions } from '../../protocol/claude.ts';
import { BRIDGE_NAME, BRIDGE_PREFIX } from '../../protocol/tools.ts';
import { futureRealPath } from '../files/disk.ts';
import { stateFolder } from '../install/folders.ts';
import { claudeEnvironment, type Claude } from './locate.ts';
import { rulePath, safeSetup } from './safe-setup.ts';

export const SAFE_TOOLS = ['Read', 'Grep', 'Glob'];
const MODE_CHANGING_TOOLS = ['EnterPlanMode', 'ExitPlanMode', 'EnterWorktree', 'ExitWorktree'];
const EDITING_TOOLS = ['Edit', 'Write', 'NotebookEdit'];

export interface Plan {
  claude: Claude;
  options: StartOptions;
  /** A real path. */
  folder: string;
  sessionId: string;
  args: string[];
  /** Passed in a file, since a sign-in helper's command can hold a secret. */
  settings: Record<string, unknown>;
  env: NodeJS.ProcessEnv;
  pathAdded: string[];
  instructions: string;
  /** Tools that the profile or the user's own rules take away. */
  removed: string[];
}

/** Inquest as the user registered it themselves, which is not bound to this window. */
export const isOwnRegistration = (tool: string): boolean =>
  !tool.startsWith(BRIDGE_PREFIX) && /^mcp__.+__analyser_/.test(tool);

export const hidingRules = (paths: string[]): string[] =>
  paths.map((path) => `Read(${isAbsolute(path) ? rulePath(path) : `**/${path.replace(/[()]/g, '\\$&')}`})`);

export function planLaunch(claude: Claude, options: StartOptions, folder: string, budgetUsd: number | undefined): Plan {
  const { profile, mode, model, resume, docsSite } = options;
  const sessionId = resume ?? randomUUID();
  const { env, pathAdded } = claudeEnvironment();
  const allow = options.tools.map(({ name }) => BRIDGE_PREFIX + name);
  const args = [
    '-p',
    '--input-format=stream-json',
    '--output-format=stream-json',
    '--verbose',
    '--include-partial-messages',
    '--include-hook-events',
    '--permission-prompt-tool=stdio',
    `--mcp-config=${JSON.stringify({ mcpServers: { [BRIDGE_NAME]: { type: 'sdk', name: BRIDGE_NAME } } })}`,
    `--permission-mode=${mode}`,
    `--${resume ? 'resume' : 'session-id'}=${sessionId}`,
    ...(model ? [`--model=${model}`] : []),
    ...(budgetUsd ? [`--max-budget-usd=${budgetUsd}`] : []),
  ];
  // The project may be the home folder, which holds the identity and the external token.
  const ownState = `Read(${rulePath(stateFolder())}/**)`;
  const common = { claude, options, folder, sessionId, pathAdded };

  if (profile === 'full') {
    const deny = [ownState, ...MODE_CHANGING_TOOLS, ...(mode === 'plan' ? EDITING_TOOLS : [])];
    if (docsSite) allow.push(`WebFetch(domain:${docsSite})`);
    const permissions = { allow, deny, disableBypassPermissionsMode: 'disable' };
    const settings = { useAutoModeDuringPlan: false, crossSessionInbound: 'refuse', permissions };
    return { ...common, args, settings, env, instructions: '', removed: deny };
  }
  const { deny, signIn, instructions, env: routing } = safeSetup(folder);
  const switchedOff = { disableAllHooks: true, disableBundledSkills: true, crossSessionInbound: 'refuse' };
  return {
    ...common,
    args: [...args, '--restricted', '--strict-mcp-config', `--tools=${SAFE_TOOLS.join()}`],
    settings: { ...signIn, ...switchedOff, permissions: { allow, deny: [ownState, ...deny] } },
    env: { ...env, ...routing },
    instructions,
    removed: deny,
  };
}

export const initFrame = z.object({
  cwd: z.string(),
  session_id: z.string(),
  model: z.string(),
  permissionMode: z.string(),
  tools: z.array(z.string()),
  mcp_servers: z.array(z.object({ name: z.string(), status: z.string(), source: z.string().optional() })),
  plugins: z.array(z.object({ name: z.string(), path: z.string() })).default([]),
});
export type Init = z.infer<typeof initFrame>;

export const modeDifference = (asked: string, actual: string): string =>
  `its permission mode is ${actual}, not ${asked}${asked === 'auto' ? ' (this model may not support auto)' : ''}`;

/** Each way in which the process differs from the plan, in words. */
export function differences({ options, folder, sessionId, removed }: Plan, init: Init): string[] {
  const safe = options.profile === 'safe';
  const expected = [...(safe ? SAFE_TOOLS : []), ...options.tools.map(({ name }) => BRIDGE_PREFIX + name)];
  const isExtra = (tool: string): boolean =>
    removed.includes(tool) || (!expected.includes(tool) && (safe || tool.startsWith(BRIDGE_PREFIX)));
  const bridge = init.mcp_servers.find(({ name }) => name === BRIDGE_NAME);
  const bridged = bridge?.status === 'connected' && (bridge.source ?? 'sdk') === 'sdk';
  const named = (what: string, names: string[]): string | false => names.length > 0 && `${what} ${names.join(', ')}`;
  const servers = init.mcp_servers.filter((server) => server !== bridge).map(({ name }) => name);
  const plugins = init.plugins.filter(({ path }) => path !== 'builtin').map(({ name }) => name);
  const missing = expected.filter((tool) => !init.tools.includes(tool) && !removed.includes(tool));
  return [
    init.permissionMode !== options.mode && modeDifference(options.mode, init.permissionMode),
    init.session_id !== sessionId && 'it is in another conversation',
    safe && futureRealPath(init.cwd) !== folder && `it works in ${init.cwd}`,
    !bridged && "this window's bridge is not connected",
    named('it has the tools', init.tools.filter(isExtra)),
    bridged && named('a rule or a policy of yours hides the tools', missing),
    safe && named('it has the MCP servers', servers),
    safe && named('it has the plugins', plugins),
  ].filter((difference) => difference !== false);
}
