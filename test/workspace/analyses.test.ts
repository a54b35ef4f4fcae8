import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tokenize } from '../../app/log/filter/tokens.ts';
import { analysisSchema, bindSteps } from '../../app/workspace/analyses.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';

const analysis = (steps: object[], more = {}) => analysisSchema.parse({ name: 'Mine', steps, ...more });
const bound = (input: object, v: string | number) => bindSteps(analysis([{ verb: 'read', input }]), { v })[0].input;

async function saved(steps: object[], more = {}) {
  const rig = await openTestWorkspace();
  await rig.workspace.analyses.save(analysis(steps, more));
  return rig;
}

test('runs its steps in order with what is bound, or else the defaults', async () => {
  const where = 'service:{{service}} latency_ms>{{ms}}';
  const steps = ['filter', 'aggregate'].map((verb) => ({ verb, input: { where } }));
  const { call, workspace } = await saved(steps, { defaults: { ms: 30 } });
  const run = (bind: object) => call('open', { analysis: 'Mine', bind });
  expect((await run({ service: 'pay' })).steps[1]).toMatchObject({ verb: 'aggregate', result: { total: 5 } });
  expect(workspace.view.current.get().scope.where).toBe('service:pay latency_ms>30');
  expect((await run({ service: 'x OR level:info', ms: 0 })).steps[1].result.total).toBe(0);
  await expect(run({})).rejects.toThrow('needs a value for service');
  await expect(run({ service: 'pay', sevrice: 1 })).rejects.toThrow('It takes service, ms');
  expect((await call('context')).analyses).toEqual({ Mine: { bind: ['service', 'ms'] } });
});

test('asks for each step by itself, and stops at the first that fails', async () => {
  const { dispatcher, workspace } = await saved([
    { verb: 'flag', input: { recordIndexes: [1] } },
    { verb: 'open', input: { close: 'log' } },
    { verb: 'flag', input: { recordIndexes: [2] } },
  ]);
  const asked: string[] = [];
  const ask = async ({ action }) => asked.push(action) === 1 || 'The user said no.';
  const outcome = await dispatcher.dispatch({ verb: 'open', input: { analysis: 'Mine' } }, { kind: 'hosted', ask });
  expect(asked).toEqual(['run the saved analysis “Mine”', 'close the log']);
  expect(outcome.error).toContain('Step 2 of "Mine" (open) failed: The user said no.');
  expect(workspace.flags.all.get()).toMatchObject([{ recordIndex: 1 }]);
});

test('refuses one that runs an analysis, before anyone is asked', async () => {
  const { dispatcher } = await saved([{ verb: 'analyser_open', input: { analysis: 'Mine' } }]);
  expect(dispatcher.judge({ verb: 'open', input: { analysis: 'Mine' } }, 'hosted').error).toMatch(/runs an analysis/);
});

test('a bound value stays one value in a filter, whatever it holds', () => {
  const piece = fc.constantFrom(' ', '"', '\\', '*', 'OR', '-', '(', ')', ':', '/', '{{v}}', '$&', '\n', 'a', '1', '>');
  const templates: [string, (value: string) => string[]][] = [
    ['user:{{v}}', (v) => [v]],
    ['{{v}}', (v) => [v]],
    ['"hi {{v}}!"', (v) => [`hi ${v}!`]],
    ['path:/a/{{v}}*', (v) => [`/a/${v}`, '']],
    ['n>{{v}}', (v) => [v]],
  ];
  fc.assert(
    fc.property(fc.string({ unit: piece }), fc.constantFrom(...templates), (value, [template, parts]) => {
      const tokens = tokenize(bound({ where: `a:1 ${template} b:2` }, value).where);
      expect(tokens.map((token) => token.value?.parts)).toEqual([['1'], parts(value), ['2']]);
    }),
    { seed: 5, numRuns: 500 },
  );
});

test('binds numbers where they are due, and fields or text in a formula', () => {
  expect(bound({ count: '{{v}}', text: '{{v}}' }, '5')).toEqual({ count: 5, text: '5' });
  expect(bound({ expr: 'if(a == "{{v}}", {{v}})' }, 'b + c').expr).toBe('if(a == "b + c", `b + c`)');
  expect(() => bound({ where: '/{{v}}/' }, '.*')).toThrow(/regular expression/);
});
