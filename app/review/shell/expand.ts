// Turns words into the arguments that a program would get, as far as the text alone can tell.
import {
  forEachChild,
  type ParameterExpansionPart,
  type ParsedScript,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { expandHome } from '../paths.ts';
import { derivedFrom, inheritedValue, UNKNOWN } from './marks.ts';

export interface Scope {
  variables: Map<string, string>;
  home: string;
  /** Reviews a substitution's script and gives what it would print. */
  substitute(script: ParsedScript | undefined): string;
}

/** Stands between arguments while a word is being expanded. */
const SPLIT = '\uE010';
/** Starts the name of the pipe that `<(…)` becomes; what would come out of the pipe follows it. */
export const PIPE_NAME = '/dev/fd/';
const MAX_ALTERNATIVES = 256;
const MAX_VALUE_LENGTH = 1 << 20;

export class TooComplex extends Error {}

function variable(name: string, scope: Scope): string {
  return name === 'IFS' ? ' ' : (scope.variables.get(name) ?? inheritedValue(name));
}

function parameter(part: ParameterExpansionPart, scope: Scope): string {
  const { operation, prefix, index } = part;
  const value = variable(part.parameter, scope);
  if (index) substitutionsIn(index, scope);
  if (prefix) return UNKNOWN;
  if (!operation) return value;
  if (operation.type !== 'Default') {
    return derivedFrom(value, substitutionsIn(operation, scope));
  }
  const operand = expandToText(operation.operand, scope);
  if (operation.operator.endsWith('+')) return operand;
  return value === '' && !operation.operator.endsWith('?') ? operand : value;
}

/** Reviews every substitution under a node whose own value is of no interest. */
export function substitutionsIn(node: SyntaxNode, scope: Scope): string {
  if (
    node.type === 'CommandExpansion' ||
    node.type === 'ProcessSubstitution' ||
    node.type === 'ArithmeticCommandExpansion'
  ) {
    return scope.substitute(node.script);
  }
  let printed = '';
  forEachChild(node, (child) => (printed += substitutionsIn(child, scope)));
  return printed;
}

export function expandParts(parts: readonly WordPart[], scope: Scope): string {
  const text = parts.map((part) => expandPart(part, scope)).join('');
  if (text.length > MAX_VALUE_LENGTH) throw new TooComplex();
  return text;
}

function expandPart(part: WordPart, scope: Scope): string {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
    case 'Glob':
      return part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(part.parts, scope);
    case 'SimpleExpansion':
      return variable(part.text.slice(1), scope);
    case 'ParameterExpansion':
      return parameter(part, scope);
    case 'CommandExpansion':
      return scope.substitute(part.script).trimEnd();
    case 'ProcessSubstitution':
      return PIPE_NAME + scope.substitute(part.script);
    case 'ArithmeticExpansion':
      substitutionsIn(part, scope);
      return '0';
    case 'ExtendedGlob':
      substitutionsIn(part, scope);
      return part.operator === '!' ? '*' : part.text;
    case 'BraceExpansion':
      return part.parts ? expandParts(part.parts, scope) : part.text;
  }
}

function alternatives(text: string): string[] {
  const done: string[] = [];
  const waiting = [text];
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    const brace = /\{([^{},]*,[^{}]*)\}/.exec(next);
    if (!brace) done.push(next);
    else {
      const [before, after] = [next.slice(0, brace.index), next.slice(brace.index + brace[0].length)];
      waiting.push(
        ...(brace[1] ?? '')
          .split(',')
          .toReversed()
          .map((choice) => before + choice + after),
      );
    }
    if (done.length + waiting.length > MAX_ALTERNATIVES) throw new TooComplex();
  }
  return done;
}

/** A word where the shell does not split it, such as an assignment's value. */
export function expandToText(word: Word, scope: Scope): string {
  const text = word.parts ? expandParts(word.parts, scope) : word.value;
  return word.text.startsWith('~') ? expandHome(text, scope.home) : text;
}

export function expandToArguments(word: Word, scope: Scope): string[] {
  if (!word.parts) return [expandToText(word, scope)];
  const text = word.parts
    .map((part) => {
      const expanded = expandParts([part], scope);
      const isSplit =
        /^(?:Simple|Parameter|Command)Expansion$/.test(part.type) || /^"\$(?:@|\{\w*\[?@\]?\})"$/.test(part.text);
      return isSplit ? expanded.replace(/\s+/g, SPLIT) : expanded;
    })
    .join('');
  const hasBraces = word.parts.some((part) => part.type === 'BraceExpansion');
  return (hasBraces ? alternatives(text) : [text])
    .map((choice) => (/^[~{]/.test(word.text) ? expandHome(choice, scope.home) : choice))
    .flatMap((choice) => choice.split(SPLIT))
    .filter((arg) => arg !== '' || /["']/.test(word.text));
}
