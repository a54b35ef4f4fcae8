import { numberIn } from '../column.ts';
import { ValueKind, type Column } from '../log.ts';
import { inSteps, type Pace } from '../pace.ts';
import type { Formula, Key, Operator, Text } from './formula.ts';
import type { Rows } from './rows.ts';
import { countWindow, lag, timeWindow } from './windows.ts';

/** The formula's value at each row, in a new array. */
export async function evaluate(formula: Formula, rows: Rows, pace: Pace): Promise<Float64Array> {
  const { length } = rows.indexes;
  switch (formula.kind) {
    case 'number':
      return new Float64Array(length).fill(formula.value);
    case 'key':
      return numbersOf(columnOf(formula, rows), pace);
    case 'same':
      return same(columnOf(formula.left, rows), columnOf(formula.right, rows), pace);
    case 'operation': {
      const [first, ...others] = formula.operands;
      const values = await evaluate(first!, rows, pace);
      for (const operand of others) {
        const right = operand.kind === 'number' ? operand.value : await evaluate(operand, rows, pace);
        await inSteps(length, pace, (from, to) => operate(formula.operator, values, right, from, to));
      }
      return values;
    }
    case 'if': {
      const values = await evaluate(formula.condition, rows, pace);
      const whenTrue = await evaluate(formula.whenTrue, rows, pace);
      const whenFalse = await evaluate(formula.whenFalse, rows, pace);
      await inSteps(length, pace, (from, to) => {
        for (let row = from; row < to; row++) {
          if (!Number.isNaN(values[row])) values[row] = values[row] === 0 ? whenFalse[row]! : whenTrue[row]!;
        }
      });
      return values;
    }
  }

  const values = await evaluate(formula.operand, rows, pace);
  switch (formula.kind) {
    case 'abs':
      await inSteps(length, pace, (from, to) => {
        for (let row = from; row < to; row++) values[row] = Math.abs(values[row]!);
      });
      break;
    case 'lag':
    case 'delta':
      await lag(values, formula.samples, formula.kind === 'delta', pace);
      break;
    case 'countWindow':
      await countWindow(values, formula.aggregate, formula.samples, pace);
      break;
    case 'timeWindow':
      await timeWindow(values, rows.timesMs, formula.aggregate, formula.spanMs, pace);
  }
  return values;
}

function operate(operator: Operator, left: Float64Array, right: Float64Array | number, from: number, to: number): void {
  for (let row = from; row < to; row++) {
    const a = left[row]!;
    const b = typeof right === 'number' ? right : right[row]!;
    left[row] = Number.isNaN(a) || Number.isNaN(b) ? NaN : apply(operator, a, b);
  }
}

// oxfmt-ignore
function apply(operator: Operator, a: number, b: number): number {
  switch (operator) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return b === 0 ? NaN : a / b;
    case '<': return a < b ? 1 : 0;
    case '<=': return a <= b ? 1 : 0;
    case '>': return a > b ? 1 : 0;
    case '>=': return a >= b ? 1 : 0;
    case '==': return a === b ? 1 : 0;
    case '!=': return a !== b ? 1 : 0;
    case 'min': return Math.min(a, b);
    case 'max': return Math.max(a, b);
    case 'and': return a !== 0 && b !== 0 ? 1 : 0;
    case 'or': return a !== 0 || b !== 0 ? 1 : 0;
  }
}

function columnOf(operand: Key | Text, { columns, indexes: { length } }: Rows): Column {
  if (operand.kind === 'key') return columns.get(operand.name)!;
  const kinds = new Uint8Array(length).fill(ValueKind.text);
  return { kinds, values: new Float64Array(length), texts: [operand.text] };
}

async function numbersOf({ kinds, values, texts }: Column, pace: Pace): Promise<Float64Array> {
  const inTexts = new Float64Array(texts.length);
  await inSteps(texts.length, pace, (from, to) => {
    for (let i = from; i < to; i++) inTexts[i] = numberIn(texts[i]!);
  });
  const numbers = new Float64Array(kinds.length);
  await inSteps(kinds.length, pace, (from, to) => {
    for (let row = from; row < to; row++) {
      const kind = kinds[row]!;
      if (kind === ValueKind.text) numbers[row] = inTexts[values[row]!]!;
      else numbers[row] = kind <= ValueKind.null ? NaN : values[row]!;
    }
  });
  return numbers;
}

async function same(left: Column, right: Column, pace: Pace): Promise<Float64Array> {
  const results = new Float64Array(left.kinds.length);
  await inSteps(results.length, pace, (from, to) => {
    for (let row = from; row < to; row++) {
      const [a, b] = [left.values[row]!, right.values[row]!];
      const [leftIsText, rightIsText] = [left.kinds[row] === ValueKind.text, right.kinds[row] === ValueKind.text];
      if (left.kinds[row]! <= ValueKind.null || right.kinds[row]! <= ValueKind.null) results[row] = NaN;
      else if (leftIsText || rightIsText)
        results[row] = +(leftIsText && rightIsText && left.texts[a] === right.texts[b]);
      else results[row] = Number.isNaN(a) || Number.isNaN(b) ? NaN : +(a === b);
    }
  });
  return results;
}
