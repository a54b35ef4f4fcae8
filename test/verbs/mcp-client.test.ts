import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { GRAPHML } from '../bundles/investigation.ts';
import { folderWith } from '../support/command-line.ts';
import { bareEnvironment, INQUEST, temporaryFolder } from '../support/helper.ts';
import { SMALL_LOG } from '../support/small-log.ts';

async function connect(...options: string[]) {
  const cwd = folderWith({
    '.inquest/project.json': '{"version":1,"logs":["app.log"]}',
    'app.log': SMALL_LOG,
    'g.graphml': GRAPHML,
    'src/pay.js': 'const pay = 1;\n',
  });
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  const [args, env] = [[INQUEST, 'mcp', '.', ...options], bareEnvironment(temporaryFolder())];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, env }));
  async function call(verb: string, input: object) {
    const { content, isError = false } = await client.callTool({ name: `analyser_${verb}`, arguments: input });
    const reply = JSON.parse(content[0].text);
    expect(isError).toBe(!reply.ok);
    return reply;
  }
  const { tools } = await client.listTools();
  return { call, tools, verbs: tools.map(({ name }) => name.replace('analyser_', '')) };
}

const APPROVE = ['open', 'source_root', 'report', 'walk', 'import', 'screenshot'].flatMap((verb) => [
  '--approve',
  verb,
]);

test('the official client lists the tools and calls each', async () => {
  const { call, verbs } = await connect('--exchange', 'out', ...APPROVE);
  const calls: [string, object, string][] = [
    ['context', {}, '"records":40'],
    ['aggregate', { where: 'level:error' }, '"total":4'],
    ['series', { expr: 'latency_ms' }, '"max":40'],
    ['read', { recordIndex: 9 }, 'charge 9 timed out'],
    ['filter', { where: 'service:pay' }, '20'],
    ['goto', { recordIndex: 9 }, '"recordIndex":9'],
    ['flag', { recordIndexes: [9], note: 'First' }, '9'],
    ['graph', { name: 'Latency', series: ['latency_ms'] }, 'Latency'],
    ['open', { graphml: 'g.graphml' }, 'g.graphml'],
    ['topology', { select: 'pay' }, 'pay'],
    ['coverage', {}, '"covered":2'],
    ['source_root', { add: ['src'] }, 'src'],
    ['source', { file: 'pay.js' }, 'const pay'],
    ['walk', { name: 'Tour', steps: [{ caption: 'Here', view: { record: 9 } }] }, 'Tour'],
    ['report', { name: 'Outage', sections: [{ kind: 'finding', recordIndex: 9 }], path: 'a.md' }, 'a.md'],
    ['report', { bundle: { path: 'a.inquest' } }, '"records":40'],
    ['import', { bundle: 'a.inquest' }, 'it is here already'],
  ];
  for (const [verb, input, expected] of calls) {
    const reply = await call(verb, input);
    expect.soft(JSON.stringify(reply.result) ?? `refused: ${verb}`, reply.error).toContain(expected);
  }
  const needWindow = { spotlight: { target: 'filter' }, screenshot: {} };
  for (const [verb, input] of Object.entries(needWindow)) expect((await call(verb, input)).error).toMatch(/window/);
  for (const verb of verbs.filter((name) => !calls.some(([called]) => called === name))) await call(verb, {});
});

test('every parameter of every tool is validated, and the refusal says what the tool takes', async () => {
  const { call, tools, verbs } = await connect();
  for (const [at, { inputSchema }] of tools.entries()) {
    const parameters = Object.keys(inputSchema.properties);
    for (const key of [...parameters, 'nonsense']) {
      // No parameter takes both.
      const replies = await Promise.all([{ nonsense: [] }, [[]]].map((value) => call(verbs[at], { [key]: value })));
      const refusal = new RegExp(`${key}[^]*call again\\. It takes: ${parameters.join(', ')}\\.`);
      expect
        .soft(
          replies.map(({ error }) => error),
          verbs[at],
        )
        .toContainEqual(expect.stringMatching(refusal));
    }
  }
});

test('a refusal says what to do instead', async () => {
  const { call } = await connect('--approve', 'open');
  const refusals: [string, object, RegExp][] = [
    ['read', { recordIndex: 99 }, /has 40 records/],
    ['aggregate', { groupBy: 'servce' }, /Did you mean "service"/],
    ['series', { expr: 'latency_mz' }, /latency_ms/],
    ['filter', { where: 'levl:error' }, /Did you mean "level"/],
    ['goto', {}, /Give exactly one of/],
    ['flag', {}, /Name the records in recordIndexes/],
    ['graph', { name: 'x', delete: true }, /There are none/],
    ['topology', { select: 'pai' }, /pay/],
    ['source', { file: 'pay.js' }, /Add the folder/],
    ['source_root', { add: ['src'] }, /--approve source_root/],
    ['report', { bundle: { path: 'a.inquest' } }, /--exchange DIR/],
    ['report', { bundle: { path: 'a.zip' } }, /End it with \.inquest/],
    ['walk', { name: 'x' }, /Give exactly one of/],
    ['import', { bundle: 'a.inquest' }, /--approve import/],
    ['open', {}, /with one of: log, /],
    ['open', { bundle: 'absent.inquest' }, /Give a full path/],
    ['open', { restore: 'last' }, /Pass log or project/],
    ['open', { project: '.', create: { offerDigest: 'x' } }, /--create-projects/],
  ];
  for (const [verb, input, advice] of refusals) expect.soft((await call(verb, input)).error, verb).toMatch(advice);
});
