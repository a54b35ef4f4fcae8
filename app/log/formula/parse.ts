import { FormulaError, type Formula, type Key, type Operator, type Text } from './formula.ts';
import { call, negation, numeric, type Fail, type Operand } from './functions.ts';
import { tokenize, type Token } from './tokens.ts';

const MAX_TOKENS = 1000;
const COMPARISONS = ['<', '<=', '>', '>=', '==', '!='];

export interface ParsedFormula {
  formula: Formula;
  /** The first mention of each key. */
  keys: Key[];
}

/** Throws a `FormulaError` that points at any mistake. */
export function parseFormula(text: string): ParsedFormula {
  const tokens = tokenize(text);
  const keys = new Map<string, Key>();
  let next = 0;
  const peek = (): Token => tokens[next]!;
  const fail: Fail = (reason, span) => {
    throw new FormulaError(reason, text, span);
  };

  function take(...signs: string[]): Token | undefined {
    return peek().kind === 'sign' && signs.includes(peek().value) ? tokens[next++] : undefined;
  }

  function operation(sign: Token, left: Operand, right: Operand): Operand {
    const span = { start: left.start, end: right.end };
    if ((sign.value === '==' || sign.value === '!=') && isKeyOrText(left.node) && isKeyOrText(right.node)) {
      const same: Formula = { kind: 'same', left: left.node, right: right.node };
      return { node: sign.value === '==' ? same : negation(same), ...span };
    }
    const operands = [numeric(left, fail), numeric(right, fail)];
    return { node: { kind: 'operation', operator: sign.value as Operator, operands }, ...span };
  }

  function comparison(): Operand {
    const left = sum();
    const sign = take(...COMPARISONS);
    if (!sign) return left;
    const compared = operation(sign, left, sum());
    const chained = take(...COMPARISONS);
    return chained ? fail('Comparisons do not chain. Write and(a < b, b < c).', chained) : compared;
  }

  function chain(signs: string[], tighter: () => Operand): Operand {
    let left = tighter();
    for (let sign = take(...signs); sign; sign = take(...signs)) left = operation(sign, left, tighter());
    return left;
  }

  function sum(): Operand {
    return chain(['+', '-'], () => chain(['*', '/'], unary));
  }

  function unary(): Operand {
    const minus = take('-');
    if (!minus) return primary();
    return operation({ ...minus, value: '*' }, { ...minus, node: { kind: 'number', value: -1 } }, unary());
  }

  function close(open: Token): number {
    if (peek().kind === 'end') fail('This bracket is never closed. Add ")".', open);
    return (take(')') ?? stray()).end;
  }

  function stray(): never {
    const { value } = peek();
    if (value === ')') fail('This bracket was never opened. Remove it.', peek());
    if (/^(?:and|or)$/i.test(value)) fail(`Write ${value.toLowerCase()}(a, b).`, peek());
    return fail('An operator such as + or > is missing before this. Put a name with spaces in backticks.', peek());
  }

  function primary(): Operand {
    const bracket = take('(');
    if (bracket) return { node: comparison().node, start: bracket.start, end: close(bracket) };
    const { kind, value, start, end } = peek();
    const span = { start, end };
    if (kind === 'sign' || kind === 'end') fail('A key, a number or a function is missing here.', span);
    next++;
    if (kind === 'number') return { node: { kind, value: Number(value) }, ...span };
    if (kind === 'text') return { node: { kind, text: value, ...span }, ...span };

    const open = kind === 'name' ? take('(') : undefined;
    if (open) {
      const operands = peek().kind === 'sign' && peek().value === ')' ? [] : [comparison()];
      while (take(',')) operands.push(comparison());
      const closedAt = close(open);
      return { node: call(value, span, operands, fail), start, end: closedAt };
    }
    if (kind === 'name' && (value === 'true' || value === 'false')) {
      return { node: { kind: 'number', value: Number(value === 'true') }, ...span };
    }
    const key: Key = { kind: 'key', name: value, ...span };
    if (!keys.has(value)) keys.set(value, key);
    return { node: key, ...span };
  }

  if (tokens.length > MAX_TOKENS) fail(`A formula can have ${MAX_TOKENS} parts. Shorten it.`, tokens[MAX_TOKENS]!);
  const whole = comparison();
  if (peek().kind !== 'end') stray();
  return { formula: numeric(whole, fail), keys: [...keys.values()] };
}

function isKeyOrText(node: Formula | Text): node is Key | Text {
  return node.kind === 'key' || node.kind === 'text';
}
