// One simple command: notes it as a step, and follows it into whatever it would run in its turn.
import { absolute, baseName, type Place } from '../paths.ts';
import { isCredential, isPrivate } from '../sensitive-paths.ts';
import { PIPE_NAME, TooComplex } from './expand.ts';
import { fileAccesses } from './file-access.ts';
import { codeSource, effectsOfCode, SHELLS, type CodeSource } from './interpreters.ts';
import { derivedFrom, inheritedValue, PRIVATE, SECRET, UNKNOWN } from './marks.ts';
import { readArguments } from './options.ts';
import { DOWNLOADERS, outputOf } from './output.ts';
import { PRELOAD, type Access, type Step } from './step.ts';
import { innerCommands } from './wrappers.ts';

/** What the whole call has done so far. */
export interface Trace {
  place: Place;
  steps: Step[];
  /** What the call wrote, by path. */
  files: Map<string, string>;
  /** Parses and follows text as a shell would, and gives what it prints. */
  runScript(script: string, shell: Shell, stdin: string): string;
}

/** The state of one shell. `PWD` among its variables is its folder. */
export interface Shell {
  trace: Trace;
  variables: Map<string, string>;
  depth: number;
  elsewhere: boolean;
}

/** An environment variable that goes straight into a print call. */
const VARIABLE_IN_CODE =
  /\b(?:print|puts|echo|log)[ (](?:process\.env\.|os\.(?:environ(?:\.get)?|getenv)[[(]['"]|\$?ENV[[{]['"]?)(\w+)/g;
const MAX_STEPS = 5000;
const MAX_WRAPPERS = 16;
const ASSIGNMENT = /^([A-Za-z_]\w*)=([^]*)/;
/** Programs run the values of these variables as commands. */
const COMMAND_VARIABLE =
  /^(?:GIT_(?:SSH_COMMAND|SSH|EDITOR|PAGER|EXTERNAL_DIFF|SEQUENCE_EDITOR|ASKPASS)|PAGER|EDITOR|VISUAL|PROMPT_COMMAND)$/;

const PRELOAD_VARIABLE = /^(?:LD_PRELOAD|DYLD_INSERT_LIBRARIES|BASH_ENV)$/;

export function subshell(shell: Shell): Shell {
  return { ...shell, variables: new Map(shell.variables) };
}

export function cwdOf(shell: Shell): string {
  return shell.variables.get('PWD') ?? UNKNOWN;
}

export function addStep(shell: Shell, step: Pick<Step, 'program' | 'source'> & Partial<Step>): Step {
  if (shell.trace.steps.length >= MAX_STEPS) throw new TooComplex();
  const whole = { args: [], input: '', accesses: [], elsewhere: shell.elsewhere, ...step };
  shell.trace.steps.push(whole);
  return whole;
}

export function assign(shell: Shell, name: string, value: string): void {
  shell.variables.set(name, value);
  if (PRELOAD_VARIABLE.test(name) && value !== '')
    addStep(shell, { program: PRELOAD, args: [value], source: `${name}=${value}` });
  if (COMMAND_VARIABLE.test(name)) shell.trace.runScript(value, subshell(shell), '');
}

export function contentOf(shell: Shell, written: string): string {
  if (written.startsWith(PIPE_NAME)) return written.slice(PIPE_NAME.length);
  const path = absolute(written, cwdOf(shell));
  const { files, place } = shell.trace;
  return files.get(path) ?? derivedFrom(isCredential(path) ? SECRET : '', isPrivate(path, place) ? PRIVATE : '');
}

/** `/usr/bin/python3.12`, `RM.EXE` and `prisma@latest` are `python`, `rm` and `prisma`. */
function programName(written: string): string {
  return baseName(written.replaceAll('\\', '/'))
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat|com)$|(?<=.)@[\w.^~-]+$|(?<=^(?:python|pypy|pip|perl|ruby|php|lua))[\d.]+$/, '');
}

/** A program that comes from a variable is taken for what its arguments suggest. */
function guessProgram(args: string[]): string {
  if (/^-(?:rf|fr)$/i.test(args[0] ?? '')) return 'rm';
  if (/^(?:reset|clean|push)$/.test(args[0] ?? '')) return 'git';
  return args[0] === '-c' ? 'sh' : UNKNOWN;
}

function runBuiltin(shell: Shell, { program, args, input }: Step): void {
  if (program === 'cd' || program === 'pushd') {
    const [folder = shell.trace.place.home] = readArguments(args).operands;
    const previous = cwdOf(shell);
    shell.variables.set(
      'PWD',
      folder === '-' ? (shell.variables.get('OLDPWD') ?? UNKNOWN) : absolute(folder, previous),
    );
    shell.variables.set('OLDPWD', previous);
  } else if (program === 'popd') {
    shell.variables.set('PWD', shell.variables.get('OLDPWD') ?? UNKNOWN);
  } else if (program === 'unset') {
    for (const name of args) shell.variables.set(name, '');
  } else if (program === 'read') {
    const value = input.includes('\n') || input === '' ? derivedFrom(input) : input;
    for (const name of readArguments(args, '-d -p -n -t').operands) shell.variables.set(name, value);
  }
}

function runCode(shell: Shell, step: Step, source: CodeSource, stdin: string): string {
  const code = 'text' in source ? source.text : 'file' in source ? contentOf(shell, source.file) : stdin;
  step.code = code;
  const sharesShell = /^(?:eval|source|\.)$/.test(step.program);
  if (sharesShell || SHELLS.has(step.program)) {
    // A script that is already on disk is not ours to read.
    if ('file' in source && code.startsWith(UNKNOWN)) return UNKNOWN;
    const inner = sharesShell ? shell : subshell(shell);
    source.args.forEach((arg, at) => inner.variables.set(String(at + 1), arg));
    if (source.args.length > 0) inner.variables.set('@', source.args.join(' '));
    return shell.trace.runScript(code, inner, 'stdin' in source ? '' : stdin);
  }
  const { scripts, accesses } = effectsOfCode(step.program, code, shell.trace.place.home);
  step.accesses.push(...located(shell, accesses));
  for (const { kind, path } of accesses) if (kind === 'read') step.input += contentOf(shell, path);
  for (const script of scripts) shell.trace.runScript(script, subshell(shell), '');
  const variables = [...code.matchAll(VARIABLE_IN_CODE)];
  return derivedFrom(step.input, ...variables.map(([, name = '']) => inheritedValue(name)));
}

export function located(shell: Shell, accesses: Access[]): Access[] {
  return accesses
    .filter(({ path }) => !path.startsWith(PIPE_NAME))
    .map((access) => ({
      ...access,
      path: absolute(access.path, cwdOf(shell)),
      keepsLink: (access.kind === 'delete' || access.kind === 'move') && !access.path.endsWith('/'),
    }));
}

/** Follows a command, and gives what it would print. */
export function runProgram(shell: Shell, argv: string[], stdin: string, source: string, wrappers = 0): string {
  if (wrappers > MAX_WRAPPERS) throw new TooComplex();
  const start = argv.findIndex((arg) => !ASSIGNMENT.test(arg));
  for (const pair of start < 0 ? argv : argv.slice(0, start)) {
    const [, name = '', value = ''] = ASSIGNMENT.exec(pair) ?? [];
    assign(shell, name, value);
  }
  const [written, ...args] = start < 0 ? [] : argv.slice(start);
  if (written === undefined) return '';

  const name = programName(written);
  const isUnknown = name.includes(UNKNOWN) || /[*?]|\[./.test(name.replace('[[', ''));
  const program = isUnknown ? guessProgram(args) : name;
  const accesses = fileAccesses(program, args);
  const contents = accesses
    .filter(({ kind }) => kind === 'read' || kind === 'move')
    .map(({ path }) => contentOf(shell, path));
  const step = addStep(shell, {
    program,
    args,
    source,
    input: stdin + contents.join('\n'),
    accesses: located(shell, accesses),
  });
  runBuiltin(shell, step);

  const ownScript = written.includes('/') ? shell.trace.files.get(absolute(written, cwdOf(shell))) : undefined;
  if (isUnknown) step.code = written;
  else if (ownScript !== undefined) step.code = ownScript;
  if (ownScript !== undefined && !/^#!.*(?:python|node|ruby|perl)|^\uE000/.test(ownScript)) {
    return shell.trace.runScript(ownScript, subshell(shell), stdin);
  }

  const code = codeSource(program, args);
  if (code) return runCode(shell, step, code, stdin);

  const printed = innerCommands(program, args, stdin).map((inner) => {
    const innerShell = /^(?:command|builtin)$/.test(program) ? shell : subshell(shell);
    innerShell.elsewhere ||= inner.elsewhere ?? false;
    if (inner.cwd) innerShell.variables.set('PWD', absolute(inner.cwd, cwdOf(shell)));
    return 'script' in inner
      ? shell.trace.runScript(inner.script, innerShell, stdin)
      : runProgram(innerShell, inner.argv, stdin, source, wrappers + 1);
  });
  const output = printed.join('') === '' ? outputOf(step, cwdOf(shell)) : printed.join('\n');
  const saved = step.accesses.filter(({ kind }) => kind === 'write' || kind === 'append');
  for (const { path } of saved) shell.trace.files.set(path, DOWNLOADERS.has(program) ? output : step.input || UNKNOWN);
  return output;
}
