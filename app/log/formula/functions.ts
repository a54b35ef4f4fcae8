import { nearestName, type Span } from '../filter/mistake.ts';
import { parseDuration } from '../filter/moment.ts';
import type { Aggregate, Formula, Text } from './formula.ts';

/** An operand as written. Text is a formula only in a comparison or as a window's length. */
export interface Operand extends Span {
  node: Formula | Text;
}

export type Fail = (reason: string, span: Span) => never;

const MAX_SAMPLES = 1_000_000;
/** How each function is written, and the least and most arguments that it takes. */
export const FUNCTIONS = new Map<string, [usage: string, least: number, most: number]>([
  ['abs', ['abs(x)', 1, 1]],
  ['min', ['min(a, b, …)', 1, Infinity]],
  ['max', ['max(a, b, …)', 1, Infinity]],
  ['and', ['and(a, b, …)', 2, Infinity]],
  ['or', ['or(a, b, …)', 2, Infinity]],
  ['not', ['not(a)', 1, 1]],
  ['if', ['if(condition, a) or if(condition, a, b)', 2, 3]],
  ['lag', ['lag(x, 3)', 2, 2]],
  ['delta', ['delta(x)', 1, 1]],
  ['mean', ['mean(x, 10) or mean(x, "5s")', 2, 2]],
  ['sum', ['sum(x, 10) or sum(x, "5s")', 2, 2]],
  ['rollingMin', ['rollingMin(x, 10) or rollingMin(x, "5s")', 2, 2]],
  ['rollingMax', ['rollingMax(x, 10) or rollingMax(x, "5s")', 2, 2]],
  ['rate', ['rate(x, "1m")', 2, 2]],
]);

export function numeric({ node }: Operand, fail: Fail): Formula {
  return node.kind === 'text' ? fail('Text can only be compared with a key or text, by == or !=.', node) : node;
}

export function negation(operand: Formula): Formula {
  return { kind: 'operation', operator: '==', operands: [operand, { kind: 'number', value: 0 }] };
}

/** Checks a call of the function whose name is written at `span`. */
export function call(name: string, span: Span, operands: Operand[], fail: Fail): Formula {
  const signature = FUNCTIONS.get(name);
  if (!signature) {
    const names = [...FUNCTIONS.keys()];
    const nearest = nearestName(name, names);
    fail(`No function "${name}". ${nearest ? `Did you mean "${nearest}"?` : `There are ${names.join(', ')}.`}`, span);
  }
  const [usage, least, most] = signature;
  if (operands.length < least || operands.length > most) fail(`Write it as ${usage}.`, span);
  const at = (position: number): Formula => numeric(operands[position]!, fail);
  const operand = at(0);

  switch (name) {
    case 'abs':
      return { kind: 'abs', operand };
    case 'not':
      return negation(operand);
    case 'min':
    case 'max':
    case 'and':
    case 'or':
      return { kind: 'operation', operator: name, operands: operands.map((_, position) => at(position)) };
    case 'if': {
      const whenFalse: Formula = operands[2] ? at(2) : { kind: 'number', value: NaN };
      return { kind: 'if', condition: operand, whenTrue: at(1), whenFalse };
    }
    case 'delta':
      return { kind: 'delta', operand, samples: 1 };
    case 'lag':
      return { kind: 'lag', operand, samples: samplesOf(operands[1]!, usage, fail) };
  }
  const length = operands[1]!;
  const aggregate = name as Aggregate | 'rate';
  if (length.node.kind !== 'text' && aggregate !== 'rate') {
    return { kind: 'countWindow', aggregate, operand, samples: samplesOf(length, usage, fail) };
  }
  const spanMs = length.node.kind === 'text' ? parseDuration(length.node.text) : null;
  if (!spanMs) fail('A length of time is written like "250ms", "5s", "2m" or "1h", with the quotes.', length);
  return { kind: 'timeWindow', aggregate, operand, spanMs };
}

function samplesOf(length: Operand, usage: string, fail: Fail): number {
  const samples = length.node.kind === 'number' ? length.node.value : NaN;
  if (Number.isInteger(samples) && samples >= 1 && samples <= MAX_SAMPLES) return samples;
  return fail(`A window counts from 1 to 1,000,000 samples, as in ${usage}.`, length);
}
