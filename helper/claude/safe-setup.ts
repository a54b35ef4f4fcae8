// `--restricted` ignores every settings file and CLAUDE.md. This carries over the parts that Safe must not lose.
import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { Failure } from '../../protocol/failure.ts';
import { futureRealPath, isInside, isMissing } from '../files/disk.ts';
import { SETTINGS_FILES } from './folder.ts';

const MAX_FILE_BYTES = 2 ** 20;

const SIGN_IN_SETTING = /^(apiKeyHelper|awsAuthRefresh|awsCredentialExport|gcpAuthRefresh|forceLogin\w+)$/;
const PROVIDER_VARIABLE = /^(ANTHROPIC_\w*BASE_URL|CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_AWS))$/;
const ROUTING_VARIABLE =
  /^(ANTHROPIC_|AWS_|AZURE_|GOOGLE_|GCLOUD_|VERTEX_|CLOUD_ML_|DISABLE_|CLAUDE_CODE_(USE|SKIP|CLIENT|OAUTH|API_KEY|DISABLE)_)|_PROXY$|^NODE_EXTRA_CA_CERTS$/i;

const rules = z.array(z.string()).default([]);
const settingsFile = z.looseObject({
  env: z.record(z.string(), z.coerce.string()).default({}),
  // Safe asks nothing about Claude Code's own tools, so what a terminal would ask about is denied.
  permissions: z
    .object({ deny: rules, ask: rules })
    .prefault({})
    .transform(({ deny, ask }) => ({ deny: [...deny, ...ask] })),
});

export interface SafeSetup {
  deny: string[];
  signIn: Record<string, unknown>;
  env: Record<string, string>;
  instructions: string;
}

function readSmallFile(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) throw new Error('it is not a regular file of up to 1 MiB');
    return new TextDecoder().decode(readFileSync(path)).trim();
  } catch (error) {
    if (isMissing(error)) return '';
    throw new Failure('failed', `Safe cannot read ${path}: ${(error as Error).message}. Fix it and start again.`);
  }
}

function readSettings(path: string): z.infer<typeof settingsFile> {
  const text = readSmallFile(path) || '{}';
  try {
    return settingsFile.parse(JSON.parse(text));
  } catch {
    throw new Failure('failed', `${path} is not valid, so Safe cannot apply its deny rules. Fix it and start again.`);
  }
}

/** How a permission rule spells an absolute path. */
export function rulePath(path: string): string {
  const drive = /^(\w):\\/.exec(path)?.[1];
  const posix = drive ? `/${drive.toLowerCase()}${path.slice(2).replaceAll('\\', '/')}` : path;
  return `/${posix.replace(/[\\()[\]*?]/g, '\\$&')}`;
}

/** `Read(/x)` starts from where its settings file lies, and ours lies elsewhere. */
const anchored = (list: string[], roots: string[]): string[] =>
  list.flatMap((rule) =>
    roots.map((root) => rule.replace(/(?<=^(?:Read|Grep|Glob)\()(?=\/[^/])/, () => rulePath(root))),
  );

const matching = <T>(values: Record<string, T>, pattern: RegExp): Record<string, T> =>
  Object.fromEntries(Object.entries(values).filter(([name]) => pattern.test(name)));

export function safeSetup(folder: string): SafeSetup {
  const configFolder = process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
  const user = readSettings(join(configFolder, 'settings.json'));
  const env = matching(user.env, ROUTING_VARIABLE);
  const deny = anchored(user.permissions.deny, [configFolder, folder]);
  // The project may be the home folder, and these can hold the user's sign-in.
  const inConfig = ['settings.json', '.credentials.json', '.claude.json'].map((name) => join(configFolder, name));
  for (const path of [...inConfig, join(homedir(), '.claude.json')])
    deny.push(`Read(${rulePath(futureRealPath(path))})`);

  for (const path of SETTINGS_FILES.map((file) => join(folder, file))) {
    const settings = readSettings(path);
    deny.push(...anchored(settings.permissions.deny, [folder]));
    for (const [name, value] of Object.entries(matching(settings.env, PROVIDER_VARIABLE))) {
      if (value === (env[name] ?? process.env[name])) continue;
      const why = `${path} sets ${name}. Safe lets no folder choose where requests go, and will not send them elsewhere`;
      throw new Failure('forbidden', `${why}. Set the same value in your own Claude Code settings, or use Full.`);
    }
  }

  const instructions = ['CLAUDE.md', '.claude/CLAUDE.md']
    .map((file) => futureRealPath(join(folder, file)))
    .filter((path) => isInside(folder, path) && path.toLowerCase().endsWith('.md'))
    .map(readSmallFile);
  return {
    deny: [...new Set(deny)],
    signIn: matching(user, SIGN_IN_SETTING),
    env,
    instructions: [...new Set(instructions)].filter(Boolean).join('\n\n'),
  };
}
