import { LEVELS } from '../../record.ts';
import { OPEN_BRACKET } from '../../time/ascii.ts';

/**
 * The header of a line of text, as parts that follow one another. What is left of the line is the message.
 *
 * A part is a template, or a list of templates of which the first that fits is taken; an empty one always fits.
 * In a template, a space stands for any spaces or tabs, `~` for whatever punctuation closes one column and opens the
 * next, and `{name}` or `{name:kind}` for a field. A field with no name is passed over.
 */
export type Layout = readonly (string | readonly string[])[];

export const Kind = {
  literal: 0,
  /** `~` */
  rule: 1,
  /** Up to a space or to the text that follows it in the template. The usual kind. */
  word: 2,
  /** Up to the text that follows it in the template. It may be empty, and may hold spaces. */
  text: 3,
  number: 4,
  /** Square brackets and what they hold, which may be more of them. */
  bracketed: 5,
  /** A date and a time of day, in any spelling. */
  time: 6,
  /** A time of day, with or without a date. */
  clock: 7,
  epoch: 8,
  /** Whatever comes before the first time in the line. */
  seek: 9,
  /** A word for a level, which may follow an opening bracket. */
  level: 10,
  /** A level's initial. */
  letter: 11,
  /** A word in capitals, which gives the level when it is one. */
  label: 12,
  /** Syslog's facility and severity. */
  priority: 13,
  /** An HTTP status: 5xx is an error and 4xx a warning. */
  status: 14,
  /** Where a field starts and ends that spans others. */
  from: 15,
  to: 16,
  /** Whatever comes before a label that a colon and two spaces follow. */
  prefix: 17,
  /** Whatever comes before the first epoch number in the line. */
  seekEpoch: 18,
  /** `{:warn}` and the like take no text, and give the level. */
  impliedLevel: 19,
} as const;

export interface Step {
  kind: number;
  /** The position of the field's name, or -1. */
  slot: number;
  /** A literal's own bytes, or an implied level's name; for a field, those of the literal that ends it. */
  literal: Uint8Array;
}

export interface CompiledLayout {
  /** Parts, each a list of alternatives, each a list of steps. */
  parts: Step[][][];
  /** `time` and `level` come first, whether or not the layout has them. */
  names: string[];
}

export const TIME_SLOT = 0;

const NONE = new Uint8Array();
const OPENING_BRACKET = Uint8Array.of(OPEN_BRACKET);

/** Templates are ASCII. */
const bytesOf = (text: string): Uint8Array => new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));

/** Layouts that are given the same `names` add to them, and so share their slots. */
export function compileLayout(layout: Layout, names = ['time', 'level']): CompiledLayout {
  const parts = layout.map((part) => [part].flat().map((template) => compileTemplate(template, names)));
  return { parts, names };
}

function compileTemplate(template: string, names: string[]): Step[] {
  const steps = (template.match(/\{[\w.]*(?::\w+)?\}|~|[^{~]+/g) ?? []).map((token): Step => {
    if (token === '~') return { kind: Kind.rule, slot: -1, literal: NONE };
    if (token[0] !== '{') return { kind: Kind.literal, slot: -1, literal: bytesOf(token) };
    const [name = '', kind = name === 'time' || name === 'level' ? name : 'word'] = token.slice(1, -1).split(':');
    if (LEVELS.some((level) => level === kind)) return { kind: Kind.impliedLevel, slot: -1, literal: bytesOf(kind) };
    if (name !== '' && !names.includes(name)) names.push(name);
    return { kind: Kind[kind as keyof typeof Kind], slot: names.indexOf(name), literal: NONE };
  });
  steps.forEach((step, at) => {
    if (step.kind === Kind.literal || step.kind === Kind.impliedLevel) return;
    const next = steps.slice(at + 1).find(({ kind }) => kind !== Kind.from && kind !== Kind.to);
    if (next?.kind === Kind.literal) step.literal = next.literal;
    else if (next?.kind === Kind.bracketed) step.literal = OPENING_BRACKET;
  });
  return steps;
}
