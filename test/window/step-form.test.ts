import { expect, test } from 'vitest';
import { toDraft, toStep, withVerb } from '../../app/ui/analyses/step-form.ts';

const typed = (verb: string, texts: Record<string, string>) =>
  toStep({ verb, rows: Object.entries(texts).map(([name, text]) => ({ name, text })) }, 0).input;

test.each([
  ['aggregate', { where: '404', limit: ' 5 ', stats: '' }, { where: '404', limit: 5 }],
  ['aggregate', { groupBy: 'level, minute' }, { groupBy: ['level', 'minute'] }],
  ['aggregate', { 'filter.from': '15m', 'filter.to': '1000' }, { filter: { from: '15m', to: 1000 } }],
  ['filter', { where: 'null' }, { where: null }],
  ['flag', { recordIndexes: '3, 4', remove: 'true' }, { recordIndexes: [3, 4], remove: true }],
  ['read', { count: '{{rows}}' }, { count: '{{rows}}' }],
  ['graph', { guides: '[{"value": 2}]' }, { guides: [{ value: 2 }] }],
])('what is typed for %s gets the types that the verb takes: %o', (verb, texts, input) => {
  expect(typed(verb, texts)).toEqual(input);
});

test('a step that was not retyped is saved as it was', () => {
  const step = { verb: 'graph', input: { name: '', series: ['a, b'], from: '1000', to: null, guides: [{ value: 2 }] } };
  expect(toStep(toDraft(step), 0)).toEqual(step);
});

test('a mistake is named with its step and its input', () => {
  expect(() => typed('aggregate', { limit: 'ten' })).toThrow(/^Step 1: limit must be a number/);
  expect(() => typed('series', { where: 'level:error' })).toThrow(/^Step 1: expr/);
  expect(() => typed('graph', { guides: 'high' })).toThrow(/^Step 1: guides must be JSON/);
});

test('another verb keeps the inputs that it takes too, and asks for those that it needs', () => {
  const draft = toDraft({ verb: 'aggregate', input: { where: 'level:error', groupBy: 'pattern' } });
  expect(withVerb(draft, 'series').rows).toEqual([
    { name: 'expr', text: '' },
    { name: 'where', text: 'level:error' },
  ]);
});
