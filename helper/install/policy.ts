import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { Failure, describeFailure } from '../../protocol/failure.ts';
import { check } from '../../protocol/messages.ts';
import { permissionMode, type Policy } from '../../protocol/policy.ts';
import { isMissing } from '../files/disk.ts';

const SYSTEM_PATHS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/Inquest/policy.json',
  win32: 'C:\\Program Files\\Inquest\\policy.json',
};

const policyFile = z.strictObject({
  version: z.literal(1).optional(),
  claudeCode: z.boolean().default(true),
  full: z.boolean().default(true),
  modes: z.array(permissionMode).default(permissionMode.options),
  externalAccess: z.boolean().default(true),
  remoteReview: z.boolean().default(true),
  maxUsd: z.number().positive().nullable().default(null),
});

function readPolicyFile(path: string): Policy | undefined {
  try {
    const text = new TextDecoder().decode(readFileSync(path));
    const { version: _, ...allowed } = check(policyFile, JSON.parse(text), 'policy');
    return { ...allowed, path, problem: null };
  } catch (error) {
    if (isMissing(error)) return undefined;
    const nothing = { claudeCode: false, full: false, modes: [], externalAccess: false, remoteReview: false };
    return { ...nothing, maxUsd: null, path, problem: describeFailure(error).message };
  }
}

/** Read afresh for each decision. `INQUEST_POLICY` counts only on a machine with no policy, so it loosens nothing. */
export function readPolicy(): Policy {
  const path = SYSTEM_PATHS[process.platform] ?? '/etc/inquest/policy.json';
  const trial = process.env.INQUEST_POLICY;
  const found = readPolicyFile(path) ?? (trial ? readPolicyFile(trial) : undefined);
  return found ?? { ...policyFile.parse({}), path, problem: null };
}

export function forbiddenByPolicy(what: string, { path, problem }: Policy): Failure {
  const why = problem ? `cannot be read (${problem}), so it forbids` : 'forbids';
  return new Failure('policy', `The policy in ${path} ${why} ${what}. Ask your administrator.`);
}
