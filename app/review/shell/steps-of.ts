// Follows a shell command through its syntax tree, without running anything, and lists what it would do.
import {
  forEachChild,
  parse,
  type Assignment,
  type Command,
  type For,
  type ParsedScript,
  type Redirection,
  type SyntaxNode,
} from 'unbash';
import type { Place } from '../paths.ts';
import {
  expandParts,
  expandToArguments,
  expandToText,
  PIPE_NAME,
  substitutionsIn,
  TooComplex,
  type Scope,
} from './expand.ts';
import { derivedFrom, FOREIGN, TOKEN, UNKNOWN } from './marks.ts';
import { addStep, assign, contentOf, located, runProgram, subshell, type Shell, type Trace } from './run-program.ts';
import { FORK_BOMB, SHOWS_TOKEN, UNREADABLE, type Access, type Step } from './step.ts';

const MAX_DEPTH = 8;
const MAX_COMMAND_LENGTH = 256 * 1024;
const MAX_WORK = 50_000;
const SOCKET = /^\/dev\/(?:tcp|udp)\//;

/** A shell at some point of one script. */
interface Frame extends Shell {
  /** The text that nodes' offsets refer to. */
  text: string;
  /** Nodes visited in the whole call, since loops multiply them. */
  work: { done: number };
}

function fork(frame: Frame): Frame {
  return { ...frame, ...subshell(frame) };
}

function scopeOf(frame: Frame, stdin = ''): Scope {
  return {
    variables: frame.variables,
    home: frame.trace.place.home,
    substitute: (script) => walkScript(script, fork(frame), stdin),
  };
}

function walkScript(script: ParsedScript | undefined, outer: Frame, stdin: string): string {
  const frame = { ...outer, text: script?.source ?? outer.text };
  if (!script || script.errors?.length) addStep(frame, { program: UNREADABLE, source: frame.text });
  return script?.commands.map((statement) => walk(statement, frame, stdin)).join('\n') ?? '';
}

function assignedValue({ value }: Assignment, scope: Scope): string {
  if (value.type === 'Word') return expandToText(value, scope);
  return value.elements.flatMap((element) => expandToArguments(element, scope)).join(' ');
}

function withRedirects(
  redirects: readonly Redirection[],
  frame: Frame,
  stdin: string,
  source: string,
  run: (stdin: string) => string,
): string {
  const scope = scopeOf(frame);
  const accesses: Access[] = [];
  const sinks: Access[] = [];
  let input = stdin;
  let isOnSocket = false;
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') {
      input = redirect.body.parts ? expandParts(redirect.body.parts, scope) : redirect.body.text;
      continue;
    }
    const target = redirect.target ? expandToText(redirect.target, scope) : '';
    if (redirect.type === 'HereString') input = target;
    else if (SOCKET.test(target)) [isOnSocket, input] = [true, derivedFrom(input, FOREIGN)];
    else if (redirect.operator === '<') {
      accesses.push({ kind: 'read', path: target });
      input = contentOf(frame, target);
    } else if (!redirect.operator.endsWith('&') || !/^[\d-]+$/.test(target)) {
      const access: Access = { kind: redirect.operator.endsWith('>>') ? 'append' : 'write', path: target };
      accesses.push(access);
      const isStdout = redirect.descriptor?.type !== 'FileDescriptor' || redirect.descriptor.value === 1;
      if (isStdout && !/^\/dev\/(?:std|tty)/.test(target) && !target.startsWith(PIPE_NAME)) sinks.push(access);
    }
  }
  const placed = located(frame, sinks);
  if (accesses.length > 0) addStep(frame, { program: '', source, accesses: located(frame, accesses) });
  const output = run(input);
  for (const { kind, path } of placed) {
    const { files } = frame.trace;
    files.set(path, kind === 'append' && files.has(path) ? `${files.get(path)}\n${output}` : output);
  }
  if (isOnSocket) addStep(frame, { program: 'nc', source, input: output });
  // `> >(sh)` feeds the output to the substitution.
  for (const redirect of redirects) {
    const [part] = redirect.type === 'Redirect' ? (redirect.target?.parts ?? []) : [];
    if (part?.type === 'ProcessSubstitution' && part.operator === '>') walkScript(part.script, fork(frame), output);
  }
  return sinks.length > 0 || isOnSocket ? '' : output;
}

function walkCommand(command: Command, frame: Frame, stdin: string): string {
  const scope = scopeOf(frame, stdin);
  const source = frame.text.slice(command.pos, command.end);
  const argv = [...(command.name ? [command.name] : []), ...command.args].flatMap((arg) => {
    if (arg.type === 'Word') return expandToArguments(arg, scope);
    const value = assignedValue(arg, scope);
    assign(frame, arg.name, value);
    return [`${arg.name}=${value}`];
  });
  const assignments = command.prefix.filter((node) => node.type === 'Assignment');
  const own = command.name && assignments.length > 0 ? fork(frame) : frame;
  for (const node of assignments) {
    const before = node.append ? (own.variables.get(node.name) ?? UNKNOWN) : '';
    assign(own, node.name, before + assignedValue(node, scopeOf(own, stdin)));
  }
  // `$(<file)` prints the file.
  return withRedirects(command.redirects, frame, stdin, source, (input) =>
    command.name || assignments.length > 0 ? runProgram(own, argv, input, source) : input,
  );
}

function walkLoop(loop: For, frame: Frame, stdin: string): string {
  const values = loop.wordlist?.flatMap((word) => expandToArguments(word, scopeOf(frame))) ?? [];
  return (values.length > 0 ? values : [UNKNOWN])
    .map((value) => {
      frame.variables.set(loop.name.value, value);
      return walk(loop.body, frame, stdin);
    })
    .join('\n');
}

/** Gives what the node would print. Every branch is taken, and a function's body counts where it is defined. */
function walk(node: SyntaxNode, frame: Frame, stdin: string): string {
  if (++frame.work.done > MAX_WORK) throw new TooComplex();
  switch (node.type) {
    case 'Command':
      return walkCommand(node, frame, stdin);
    case 'Pipeline': {
      const first = frame.trace.steps.length;
      const isAlone = node.commands.length === 1;
      const output = node.commands.reduce(
        (input, command) => walk(command, isAlone ? frame : fork(frame), input),
        stdin,
      );
      for (const step of frame.trace.steps.slice(first)) step.source = frame.text.slice(node.pos, node.end);
      return output;
    }
    case 'Redirected':
      return withRedirects(node.redirects, frame, stdin, frame.text.slice(node.pos, node.end), (input) =>
        walk(node.command, frame, input),
      );
    case 'Subshell':
      return walk(node.body, fork(frame), stdin);
    case 'For':
      return walkLoop(node, frame, stdin);
    case 'Function': {
      const source = frame.text.slice(node.pos, node.end);
      if (source.replace(/\s/g, '').includes(`${node.name.value}|${node.name.value}&`))
        addStep(frame, { program: FORK_BOMB, source });
      return walk(node.body, fork(frame), stdin);
    }
    case 'Word':
    case 'TestCommand':
    case 'ArithmeticCommandExpansion':
      substitutionsIn(node, scopeOf(frame));
      return '';
    case 'CommandExpansion':
      return walkScript(node.script, fork(frame), '');
    default: {
      const printed: string[] = [];
      forEachChild(node, (child) => printed.push(walk(child, frame, stdin)));
      return printed.join('\n');
    }
  }
}

export function stepsOfCommand(command: string, place: Place): Step[] {
  const work = { done: 0 };
  const trace: Trace = {
    place,
    steps: [],
    files: new Map(),
    runScript(text, shell, stdin) {
      if (text.trim() === '') return '';
      work.done += text.length / 100;
      if (shell.depth > MAX_DEPTH || text.length > MAX_COMMAND_LENGTH) throw new TooComplex();
      return walkScript(parse(text), { ...shell, depth: shell.depth + 1, text, work }, stdin);
    },
  };
  const variables = new Map(
    Object.entries({ HOME: place.home, PWD: place.cwd, CLAUDE_PROJECT_DIR: place.project ?? place.cwd, SHELL: 'sh' }),
  );
  for (const name of ['TMPDIR', 'TMP', 'TEMP', 'RUNNER_TEMP']) variables.set(name, '/tmp');
  try {
    const shown = trace.runScript(command, { trace, variables, depth: 0, elsewhere: false }, '');
    if (!shown.includes(TOKEN)) return trace.steps;
    return [...trace.steps, { program: SHOWS_TOKEN, args: [], input: '', accesses: [], source: command }];
  } catch (error) {
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
    return [...trace.steps, { program: UNREADABLE, args: [], input: '', accesses: [], source: command }];
  }
}
