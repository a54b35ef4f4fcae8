// The formula language as its manual states it, with no regard for speed. A formula is `[name, ...arguments]`.
import fc from 'fast-check';

const key = fc.constantFrom(['key', 'a'], ['key', 'b']);
const WINDOWS = ['mean', 'sum', 'rollingMin', 'rollingMax'];
const SIGNS = ['+', '-', '*', '/', '<', '<=', '>', '>=', '==', '!='];

export const formulas = fc.letrec((tie) => ({
  any: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(key, key, fc.tuple(fc.constant('number'), fc.nat(3))),
    fc.tuple(fc.constantFrom(...SIGNS, 'min', 'max', 'and', 'or', 'if'), tie('any'), tie('any')),
    fc.tuple(fc.constantFrom('if', 'min', 'and'), tie('any'), tie('any'), tie('any')),
    fc.tuple(fc.constantFrom('abs', 'not', 'negate', 'delta'), tie('any')),
    fc.tuple(fc.constantFrom('==', '!='), key, fc.oneof(key, fc.constant(['text', 'up']))),
    fc.tuple(fc.constantFrom('lag', ...WINDOWS), tie('any'), fc.tuple(fc.constant('number'), fc.constantFrom(1, 2, 4))),
    fc.tuple(
      fc.constantFrom('rate', ...WINDOWS),
      tie('any'),
      fc.tuple(fc.constant('text'), fc.constantFrom('1s', '4s')),
    ),
  ),
})).any;

export function spell([name, ...given]) {
  if (name === 'key' || name === 'number') return String(given[0]);
  if (name === 'text') return `"${given[0]}"`;
  if (name === 'negate') return `-${spell(given[0])}`;
  return SIGNS.includes(name) ? `(${given.map(spell).join(` ${name} `)})` : `${name}(${given.map(spell).join(', ')})`;
}

const keysOf = ([name, ...given]) => (name === 'key' ? given : given.filter(Array.isArray).flatMap(keysOf));
const total = (values) => values.reduce((sum, value) => sum + value, 0);

const WITHIN_A_RECORD = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0 ? NaN : a / b),
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  negate: (a) => -a,
  not: (a) => !a,
  and: (...all) => all.every(Boolean),
  or: (...all) => all.some(Boolean),
};
const OVER_SAMPLES = {
  mean: (values) => total(values) / values.length,
  sum: total,
  rollingMin: (values) => Math.min(...values),
  rollingMax: (values) => Math.max(...values),
};

function valueAt(formula, rows, at) {
  const [name, ...given] = formula;
  const logged = ([kind, word]) => (kind === 'key' ? (rows[at][word] ?? null) : word);
  if (name === 'number') return given[0];
  if (name === 'key') return logged(formula) === null ? NaN : Number(logged(formula));
  if ((name === '==' || name === '!=') && given.every(([kind]) => kind === 'key' || kind === 'text')) {
    const [a, b] = given.map(logged).map((value) => (typeof value === 'boolean' ? Number(value) : value));
    return a === null || b === null ? NaN : Number(WITHIN_A_RECORD[name](a, b));
  }
  if (name !== 'if' && !(name in WITHIN_A_RECORD)) return windowAt(formula, rows, at);
  const values = given.map((operand) => valueAt(operand, rows, at));
  if (name === 'if') return Number.isNaN(values[0]) ? NaN : values[0] ? values[1] : (values[2] ?? NaN);
  return values.some(Number.isNaN) ? NaN : Number(WITHIN_A_RECORD[name](...values));
}

function windowAt([name, operand, [unit, length] = ['number', 1]], rows, at) {
  const known = (rows.known ??= new Map());
  if (!known.has(operand))
    known.set(
      operand,
      rows.map((_, row) => valueAt(operand, rows, row)),
    );
  const all = rows.map(({ timeMs }, row) => ({ timeMs, row, value: known.get(operand)[row] }));
  const samples = all.filter(({ value }) => Number.isFinite(value));
  const now = all[at];
  if (unit === 'number') {
    const past = samples.filter(({ row }) => row <= at).map(({ value }) => value);
    if (name in OVER_SAMPLES) return past.length < length ? NaN : OVER_SAMPLES[name](past.slice(-length));
    const back = Number.isFinite(now.value) ? (past.at(-1 - length) ?? NaN) : NaN;
    return name === 'lag' ? back : now.value - back;
  }
  const spanMs = parseInt(length) * 1000;
  const inside = samples
    .filter(({ timeMs, row }) => timeMs > now.timeMs - spanMs && (timeMs - now.timeMs || row - at) <= 0)
    .sort((a, b) => a.timeMs - b.timeMs);
  if (inside.length === 0) return NaN;
  if (name !== 'rate') return OVER_SAMPLES[name](inside.map(({ value }) => value));
  const [oldest, newest] = [inside[0], inside.at(-1)];
  return oldest.timeMs === newest.timeMs
    ? NaN
    : ((newest.value - oldest.value) * spanMs) / (newest.timeMs - oldest.timeMs);
}

export function plainSeries(formula, records, resolve) {
  const keys = keysOf(formula);
  const rows = [];
  let carried = {};
  for (const [index, record] of records.entries()) {
    carried = { ...(resolve === 'LOCF' ? carried : {}), ...record, index };
    const logs = (name) => name in record;
    const evaluates = resolve === 'STRICT' || keys.length === 0 ? keys.every(logs) : keys.some(logs);
    if (evaluates && record.timeMs !== null) rows.push(carried);
  }
  return rows
    .map(({ index }, at) => ({ index, value: valueAt(formula, rows, at) }))
    .filter(({ value }) => Number.isFinite(value));
}
