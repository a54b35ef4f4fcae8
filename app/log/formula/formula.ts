import { Mistake, type Span } from '../filter/mistake.ts';

export class FormulaError extends Mistake {}

export type Operator = '+' | '-' | '*' | '/' | '<' | '<=' | '>' | '>=' | '==' | '!=' | 'min' | 'max' | 'and' | 'or';
export type Aggregate = 'mean' | 'sum' | 'rollingMin' | 'rollingMax';

export interface Key extends Span {
  kind: 'key';
  name: string;
}

export interface Text extends Span {
  kind: 'text';
  text: string;
}

/** A parsed formula. Every node gives a number, with NaN for "unknown". */
export type Formula =
  | Key
  | { kind: 'number'; value: number }
  | { kind: 'abs'; operand: Formula }
  | { kind: 'operation'; operator: Operator; operands: Formula[] }
  /** Whether two keys or texts hold the same value, text included. */
  | { kind: 'same'; left: Key | Text; right: Key | Text }
  | { kind: 'if'; condition: Formula; whenTrue: Formula; whenFalse: Formula }
  | { kind: 'lag' | 'delta'; operand: Formula; samples: number }
  | { kind: 'countWindow'; aggregate: Aggregate; operand: Formula; samples: number }
  | { kind: 'timeWindow'; aggregate: Aggregate | 'rate'; operand: Formula; spanMs: number };

/** `STRICT` needs every key in one record. `LOCF` carries each key's last value forward. */
export type Resolve = 'STRICT' | 'LOCF';
