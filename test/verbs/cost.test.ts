// No tokenizer for the model is at hand, so these count characters, at a cautious three for each token.
import { expect, test } from 'vitest';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { jsonLines } from '../support/command-line.ts';

const tokensOf = (value: unknown) => JSON.stringify(value).length / 3;

test('the whole tool list takes under 8,000 tokens', async () => {
  const { dispatcher } = await openTestWorkspace({ files: {} });
  const tools = dispatcher.tools('hosted').map((tool) => ({ ...tool, annotations: undefined }));
  expect(tools).toHaveLength(19);
  expect(tokensOf(tools)).toBeLessThan(8000);
});

test('context takes under 1,500 tokens, for the sample and for a log with a thousand long fields', async () => {
  const wide = Object.fromEntries(
    Array.from({ length: 1000 }, (_, at) => [`kubernetes.labels.name_${at}`, 'a long value '.repeat(20)]),
  );
  const { call, workspace } = await openTestWorkspace({ files: { 'app.log': jsonLines([wide, wide]) } });
  expect(tokensOf(await call('context'))).toBeLessThan(1500);
  await workspace.session.openSample();
  const sample = await call('context');
  expect(sample).toMatchObject({ log: { records: sample.view.showing }, project: { kind: 'sample' } });
  expect(sample.log.loading).toBeUndefined();
  expect(tokensOf(sample)).toBeLessThan(1500);
});
