import { expect, test } from 'vitest';
import { VERBS } from '../../app/verbs/verbs.ts';
import { PLANTED } from '../review/planted-secrets.ts';
import { jsonLines } from '../support/command-line.ts';
import { assisted } from './page.ts';

const FIELD_SECRET = 'only-its-name-gives-it-away';
/** Ordinary phrases also occur in a system prompt, so each gets a word that does not. */
const SECRETS = PLANTED.map(([message, secret]) => [message, secret.replace(/ words$/, ' zyzzyvas')] as const);
const LOG = jsonLines(
  SECRETS.map(([message, secret], index) => ({
    time: new Date(Date.UTC(2026, 2, 1, 10, index)).toISOString(),
    level: index % 2 ? 'error' : 'info',
    msg: message.replace('%', () => secret),
    password: FIELD_SECRET,
    trace_id: `trace-${index % 3}`,
    service: `service-${index % 4}`,
    took: index,
  })),
);

/** The calls most likely to bring record text back. A verb that is not listed is called with no input. */
const INPUTS: Record<string, object[]> = {
  aggregate: [
    { groupBy: 'msg' },
    { groupBy: ['password', 'level'] },
    { groupBy: 'pattern' },
    { where: 'level:error', compare: 'rest' },
    { groupBy: 'no_such_field' },
  ],
  series: [{ expr: 'took', crossings: { above: 1 } }, { expr: 'msg' }, { expr: 'password' }],
  read: [{ count: 200 }, { count: 200, fields: ['msg', 'password'] }, { recordIndex: 0, count: 25 }],
  filter: [{ where: 'level:error' }, { where: 'nofield:1' }, { where: null }],
  goto: [0, 1, 8, 13].map((recordIndex) => ({ recordIndex })),
  flag: [{ recordIndexes: SECRETS.map((_, index) => index), note: 'All of them' }],
  graph: [{ name: 'Took', series: ['took'], markers: [{ label: 'Said', when: 'took', payload: 'msg' }] }],
  topology: [{}, { by: 'msg' }, { recordIndex: 1 }],
  source_root: [{ add: ['.'] }],
  source: [{ file: 'app.log' }, { file: 'settings.py' }],
  report: [
    {
      name: 'All',
      sections: [
        { kind: 'record', recordIndex: 1 },
        { kind: 'table', call: { verb: 'read', fields: ['msg', 'password'] } },
      ],
    },
  ],
  walk: [{ name: 'Tour', steps: [{ caption: 'Here', view: { record: 1 } }] }],
  open: [{ baseline: 'app.log' }],
};
const CALLS = [
  ...VERBS.flatMap(({ name }) => (INPUTS[name] ?? [{}]).map((input) => ({ verb: name, input }))),
  { verb: 'aggregate', input: { compare: 'baseline' } },
  { verb: 'context', input: {} },
];

/** However often it was escaped on the way, and for a key of many lines, any one of them. */
const traces = [
  FIELD_SECRET,
  ...SECRETS.flatMap(([, secret]) => secret.split('\n').filter((line) => !line.startsWith('-----'))),
];

test.each(['safe', 'full', 'in-app'] as const)(
  'in %s, no planted secret reaches the API from any verb',
  async (mode) => {
    const { api, page, assistant, ask, sentToApi } = await assisted({
      folder: { 'app.log': LOG, 'settings.py': `password = "${FIELD_SECRET}"` },
      env: { INQUEST_API_KEY: 'dummy' },
    });
    page.allowWhere(() => true);
    await page.turnOn(mode);
    await page.workspace.view.show({ selected: 1 });
    assistant.attach({ label: 'The log', text: LOG });
    await ask({ calls: CALLS });
    expect(page.all('call').filter(({ state }) => state === 'done').length).toBeGreaterThan(20);

    const [placeholder] = /\[[A-Z_]+_[0-9a-f]{10}\]/.exec(
      /cloning with \S+/.exec(JSON.stringify(api.lastResults()))![0],
    )!;
    await ask({ calls: [{ verb: 'read', input: { where: `"${placeholder}"` } }] });
    expect(JSON.parse(page.all('call').at(-1)!.result!.text).result).toMatchObject({ total: 1, from: 1 });
    const sent = sentToApi();
    expect(traces.filter((trace) => sent.includes(trace))).toEqual([]);
  },
);

test('with masking off the same secrets do arrive, so their absence is the mask at work', async () => {
  const { page, ask, sentToApi } = await assisted({ folder: { 'app.log': LOG }, env: { INQUEST_API_KEY: 'dummy' } });
  await page.workspace.settings.update({ maskSecrets: false });
  await page.turnOn('in-app');
  await ask({ calls: [{ count: 200 }, { count: 1 }].map((input) => ({ verb: 'read', input })) });
  const sent = sentToApi();
  expect(traces.filter((trace) => !sent.includes(trace))).toEqual([]);
});
