import { expect, test } from 'vitest';
import { fromForm, toForm } from '../../app/ui/reports/section-form.ts';

test.each([
  ['narrative', { text: ' ' }, 'Write its text first.'],
  ['finding', {}, 'Flag a record first.'],
  ['record', { recordIndex: 'last' }, '“last” is not a record’s index.'],
  ['topology', { recordIndex: '-1' }, '“-1” is not a record’s index.'],
  ['chart', {}, 'Make a chart first'],
  ['table', { verb: 'series' }, 'Give a field or a formula.'],
] as const)('an unfinished %s section says what it lacks', (kind, typed, message) => {
  expect(() => fromForm(kind, toForm(undefined, typed))).toThrow(message);
});

test('a record’s index can be typed as the window shows it', () => {
  expect(fromForm('record', toForm(undefined, { recordIndex: '#4,292' }))).toMatchObject({ recordIndex: 4292 });
});
