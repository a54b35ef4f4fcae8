import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { jsonLines } from '../support/command-line.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { SMALL_LOG } from '../support/small-log.ts';

const indexesOf = ({ records }) => records.map(({ recordIndex }) => recordIndex);

test('context orients in one call, with a filter that aggregate takes as it is', async () => {
  const { call } = await openTestWorkspace();
  await call('filter', { where: 'level:error', from: '2026-03-01T10:02' });
  const { log, view } = await call('context');
  expect(log).toMatchObject({
    name: 'app.log',
    records: 40,
    levels: { error: 4 },
    fields: { service: expect.stringMatching(/^string: .*pay/) },
  });
  expect(view.showing).toBe(3);
  expect(await call('aggregate', { filter: view.filter })).toMatchObject({
    total: 3,
    firstRecordIndex: 19,
    lastRecordIndex: 39,
  });
  await expect(call('context', { sections: [] })).rejects.toThrow(/Invalid input/);
});

describe('read', () => {
  test.each([
    [{ recordIndex: 10 }, [8, 9, 10, 11, 12]],
    [{ recordIndex: 0, count: 3 }, [0, 1]],
    [{ recordIndex: 10, before: 2 }, [8, 9, 10]],
    [{ at: '2026-03-01T10:00:25Z', count: 1 }, [2]],
    [{ at: 0, count: 1 }, [0]],
    [{ byteOffset: SMALL_LOG.indexOf('page 3"'), count: 1 }, [3]],
    [{ where: 'level:error', count: 2, offset: 1 }, [19, 29]],
    [{ where: 'level:error', offset: -1 }, [39]],
    [{ where: 'level:error', recordIndex: 20, before: 1, after: 1 }, [19, 20, 29]],
  ])('%j gives records %j', async (input, indexes) => {
    const { call } = await openTestWorkspace();
    expect(indexesOf(await call('read', input))).toEqual(indexes);
  });

  test('keeps the anchor when too much is asked for, and says so', async () => {
    const { call } = await openTestWorkspace();
    const result = await call('read', { recordIndex: 30, before: 100 });
    expect(result).toMatchObject({ from: 6, to: 30, note: expect.stringContaining('At most 25') });
  });

  test('gives chosen fields instead of the text', async () => {
    const { call } = await openTestWorkspace({
      files: { 'app.log': jsonLines([{ msg: 'took 34ms', http: { a: 1, b: 2 } }]) },
    });
    const { records } = await call('read', { fields: ['http.*', 'took'] });
    expect(records[0].values).toEqual({ 'http.a': 1, 'http.b': 2, took: 34 });
  });

  test('clips huge records to its budget, and says how to go on', async () => {
    const { call } = await openTestWorkspace({
      files: { 'app.log': jsonLines(Array(300).fill({ msg: 'a "word" '.repeat(9000) })) },
    });
    const result = await call('read', { count: 200 });
    expect(JSON.stringify(result).length).toBeLessThan(40_000);
    expect(result.note).toMatch(new RegExp(`offset: ${result.records.length}.*clipped`));
    expect(indexesOf(await call('read', { recordIndex: 100, before: 24 }))).toContain(100);
  });

  test('names the range when there is no such record', async () => {
    const { call } = await openTestWorkspace();
    await expect(call('read', { recordIndex: 40 })).rejects.toThrow(/no record 40.*40 records/);
  });
});

describe('aggregate', () => {
  test('groups by a field, with exact figures', async () => {
    const { call } = await openTestWorkspace();
    const { buckets, stats } = await call('aggregate', { groupBy: 'dimension', stats: 'latency_ms' });
    expect(buckets).toMatchObject([
      { key: 'Request', count: 36 },
      { key: 'Failure', count: 4, firstRecordIndex: 9, stats: { p50: 20 } },
    ]);
    expect(stats).toMatchObject({ count: 40, p90: 36 });
  });

  test('groups by time in order, and says what a limit left out', async () => {
    const { call } = await openTestWorkspace();
    const result = await call('aggregate', { metric: 'rate_per_min', groupBy: 'minute', limit: 2 });
    expect(result.buckets).toEqual(
      [0, 1].map((minute) => ({ key: `2026-03-01T10:0${minute}:00.000Z`, count: 6, rate_per_min: 6 })),
    );
    expect(result).toMatchObject({ truncated: true, note: expect.stringContaining('5 more') });
  });

  test('groups by pattern, with keys that filter', async () => {
    const { call } = await openTestWorkspace();
    const { buckets } = await call('aggregate', { groupBy: 'pattern' });
    expect(buckets[1]).toMatchObject({ template: 'charge <*> timed out', count: 4, level: 'error' });
    expect(await call('aggregate', { where: `pattern:${buckets[1].key}` })).toMatchObject({ total: 4 });
  });

  test('counts an audit log’s NaN and breach records by their nodes alone', async () => {
    const record = (text, node) =>
      `eventLogRecord:\n  logTime: 1800000001250\n  event: E\n  eventToString: ${text}\n  nodeLogs:\n    - a: { ${node}}\n---\n`;
    const log =
      record('NaN limitBreach: true', 'x: 1') +
      record('e', 'x: NaN') +
      record('e', 'limitBreach: true') +
      record('e', 'limitBreach: false');
    const { call } = await openTestWorkspace({ files: { 'app.log': log } });
    expect(await call('aggregate', { metric: 'nan_count' })).toMatchObject({ total: 1, firstRecordIndex: 1 });
    expect(await call('aggregate', { metric: 'breach_count' })).toMatchObject({ total: 1, firstRecordIndex: 2 });
  });
});

describe('the view', () => {
  test('keeps the parts of a filter that are left out, and clears those that are null', async () => {
    const { call, workspace } = await openTestWorkspace();
    await call('filter', { dimensions: ['Failure'], text: 'CHARGE 1' });
    expect(await call('filter', { text: null, where: 'latency_ms>15' })).toMatchObject({ showing: 3 });
    expect(workspace.view.shown.get().text).toBe('latency_ms>15 event:Failure');
  });

  test('keeps records with no time under time bounds, which aggregate drops', async () => {
    const { call } = await openTestWorkspace({ files: { 'app.log': `${SMALL_LOG}{"msg":"untimed"}\n` } });
    const filter = { from: '2026-03-01T10:06' };
    expect(await call('filter', filter)).toMatchObject({ showing: 5 });
    expect(await call('aggregate', { filter })).toMatchObject({ total: 4 });
  });

  test('stays as it was after a bad filter', async () => {
    const { call, workspace } = await openTestWorkspace();
    await call('filter', { where: 'level:error' });
    await expect(call('filter', { where: 'servce:pay' })).rejects.toThrow(/Did you mean "service"/);
    expect(workspace.view.current.get().scope.where).toBe('level:error');
  });

  test('says when the filter hides a record, and relaxes no more than it must', async () => {
    const { call } = await openTestWorkspace();
    await call('filter', { where: 'level:error', from: '2026-03-01T10:02' });
    expect(await call('goto', { recordIndex: 9 })).toMatchObject({ visible: false });
    expect(await call('goto', { recordIndex: 9, reveal: true })).toMatchObject({
      revealed: true,
      filter: { where: 'level:error' },
    });
  });

  test('goes back and forward through a model’s changes', async () => {
    const {
      call,
      workspace: { view },
    } = await openTestWorkspace();
    await call('filter', { where: 'level:error' });
    await call('goto', { recordIndex: 19 });
    await view.back();
    await view.back();
    expect(view.shown.get().text).toBe('');
    await view.forward();
    expect(view.current.get()).toMatchObject({ scope: { where: 'level:error' }, selected: null });
  });
});

describe('a flag', () => {
  test('keeps the parts that are left out, and can be undone from a transcript and shown again', async () => {
    const {
      call,
      dispatcher,
      workspace: { flags, changes },
    } = await openTestWorkspace();
    await call('flag', { recordIndexes: [9], note: 'first', fix: 'retry' });
    const { change } = await dispatcher.dispatch(
      { verb: 'flag', input: { recordIndexes: [9, 19], note: 'second' } },
      { kind: 'hosted' },
    );
    const stored = JSON.parse(JSON.stringify(change));
    await changes.undo(stored);
    expect(flags.all.get()).toMatchObject([{ recordIndex: 9, note: 'first' }]);
    await changes.redo(stored);
    expect(flags.all.get()).toMatchObject([
      { note: 'second', fix: 'retry' },
      { recordIndex: 19, fix: '' },
    ]);
  });

  test('lasts, and is never moved to another record when the file is replaced', async () => {
    const { call, path, storeFolder } = await openTestWorkspace();
    await call('flag', { recordIndexes: [9], note: 'cause' });
    const later = await openTestWorkspace({ files: {}, storeFolder });
    await later.open(path('app.log'));
    expect((await later.call('context')).view.flags).toMatchObject([{ recordIndex: 9, note: 'cause' }]);

    writeFileSync(path('app.log'), SMALL_LOG.replaceAll('2026', '2027'));
    await later.open(path('app.log'));
    expect((await later.call('context')).view.flags).toBeUndefined();
    expect(later.workspace.flags.stranded.get()).toHaveLength(1);
  });
});
