// The local rules: what a tool call would do, judged from its text alone.
import { inputText, reviewOf, shorten, type Finding, type Review, type ToolCall } from './finding.ts';
import { hostsOf, isLoopback } from './hosts.ts';
import { absolute, baseName, expandHome, isWithin, normalisePlace, type Place, type ResolvePaths } from './paths.ts';
import { CONTEXT_RULES } from './rules/context.ts';
import { CREDENTIAL_RULES } from './rules/credentials.ts';
import { DATABASE_RULES } from './rules/databases.ts';
import { FILE_RULES } from './rules/files.ts';
import { GIT_RULES } from './rules/git.ts';
import { INFRASTRUCTURE_RULES } from './rules/infrastructure.ts';
import { MACHINE_RULES } from './rules/machine.ts';
import { REMOTE_CODE_RULES } from './rules/remote-code.ts';
import type { Rule } from './rules/rule.ts';
import { TAMPERING_RULES } from './rules/tampering.ts';
import { withoutMarks } from './shell/marks.ts';
import { UNREADABLE, type Access, type AccessKind, type Step } from './shell/step.ts';
import { stepsOfCommand } from './shell/steps-of.ts';

const RULES = [
  FILE_RULES,
  GIT_RULES,
  DATABASE_RULES,
  INFRASTRUCTURE_RULES,
  CREDENTIAL_RULES,
  REMOTE_CODE_RULES,
  TAMPERING_RULES,
  MACHINE_RULES,
  CONTEXT_RULES,
].flat();

const NAMED_PROGRAMS = new Set(RULES.flatMap(({ when }) => when.flatMap(({ programs = [] }) => [...programs])));
const rulesByProgram = new Map<string, Rule[]>();

/** The rules, each with only the tests that concern the program. */
function rulesFor(program: string): Rule[] {
  const name = NAMED_PROGRAMS.has(program) ? program : '';
  let rules = rulesByProgram.get(name);
  if (!rules) {
    rules = RULES.map((rule) => ({
      ...rule,
      when: rule.when.filter(({ programs }) => programs?.has(name) ?? true),
    })).filter(({ when }) => when.length > 0);
    rulesByProgram.set(name, rules);
  }
  return rules;
}

const FILE_TOOLS = new Map<string, AccessKind>([
  ['Read', 'read'],
  ['Grep', 'read'],
  ['Write', 'write'],
  ['Edit', 'write'],
  ['MultiEdit', 'write'],
  ['NotebookEdit', 'write'],
]);
const EVIDENCE_LENGTH = 300;

export function stepsOf(call: ToolCall, given: Place): Step[] {
  const place = normalisePlace(given);
  const blank = { program: '', args: [], input: '', accesses: [] };
  const command = inputText(call, 'command');
  if (call.tool === 'PowerShell' || (call.tool === 'Bash' && command === undefined)) {
    return [{ ...blank, program: UNREADABLE, source: command ?? call.tool }];
  }
  // Any tool that takes a command, such as Monitor or an MCP server's shell, is reviewed as Bash is.
  if (command !== undefined) return stepsOfCommand(command, place);
  const url = inputText(call, 'url');
  if (url !== undefined) return [{ ...blank, program: 'curl', args: [url], source: url }];
  const kind = FILE_TOOLS.get(call.tool);
  if (!kind) return [];
  const named = inputText(call, 'file_path') ?? inputText(call, 'notebook_path') ?? inputText(call, 'path') ?? '.';
  const glob = inputText(call, 'glob');
  const paths = glob && !glob.startsWith('!') ? [named, `${named}/${glob}`] : [named];
  const accesses = paths.map((path) => ({ kind, path: absolute(expandHome(path, place.home), place.cwd) }));
  return [{ ...blank, accesses, source: paths.at(-1) ?? named }];
}

/** Adds to each step the real paths behind the ones that it names, so that a link cannot hide a target. */
export async function followLinks(steps: Step[], given: Place, resolvePaths: ResolvePaths): Promise<Step[]> {
  const { project, home } = normalisePlace(given);
  const asked = ({ path, keepsLink }: Access): string => (keepsLink ? absolute('..', path) : path);
  const named = steps
    .flatMap((step) => (step.elsewhere ? [] : step.accesses))
    .filter(({ path }) => path.startsWith('/'));
  if (named.length === 0) return steps;
  const paths = [...new Set([project, home, ...named.map(asked)])];
  const resolved = (await resolvePaths(paths)).map((path) => absolute(path));
  const real = new Map(paths.map((path, at) => [path, resolved[at] ?? path]));

  // The project and home may lie behind links themselves; what is in them keeps the name that the rules know.
  function familiar(path: string): string {
    const root = [project, home].find((folder) => isWithin(path, real.get(folder) ?? folder));
    return root ? absolute(`${root}/${path.slice(real.get(root)?.length)}`) : path;
  }

  function behind(access: Access): Access[] {
    const target = real.get(asked(access));
    if (target === undefined || access.path.startsWith('/dev/')) return [];
    return [{ ...access, path: familiar(access.keepsLink ? absolute(baseName(access.path), target) : target) }];
  }

  return steps.map((step) =>
    step.elsewhere ? step : { ...step, accesses: [...step.accesses, ...step.accesses.flatMap(behind)] },
  );
}

export function reviewSteps(steps: Step[], given: Place, knownHosts: ReadonlySet<string> = new Set()): Review {
  const place = normalisePlace(given);
  const findings = new Map<string, Finding>();
  for (const step of steps) {
    for (const { id, level, reason, when } of rulesFor(step.program)) {
      if (findings.get(id)?.level === level || !when.some((test) => test(step, place))) continue;
      // Only a target on this machine is certain enough to deny outright.
      const capped = level === 'critical' && step.elsewhere ? 'high' : level;
      findings.set(id, {
        rule: id,
        level: capped,
        reason,
        evidence: shorten(withoutMarks(step.source), EVIDENCE_LENGTH),
      });
    }
  }
  const newHosts = new Set(steps.flatMap(hostsOf).filter((host) => !knownHosts.has(host) && !isLoopback(host)));
  if (newHosts.size > 0) {
    const evidence = shorten([...newHosts].join(', '), EVIDENCE_LENGTH);
    findings.set('host', { rule: 'context.new-host', level: 'medium', reason: 'Contacts a new host.', evidence });
  }
  return reviewOf([...findings.values()]);
}

/** Pure: nothing is run and no file is looked at. */
export function review(call: ToolCall, place: Place): Review {
  return reviewSteps(stepsOf(call, place), place);
}
