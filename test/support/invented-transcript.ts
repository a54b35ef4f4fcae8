const RESULT = JSON.stringify({ records: [{ recordIndex: 21, message: 'pool exhausted' }] });

/** Four entries a turn: a question, a call, an answer and an end. */
export function inventedEntries(turns: number) {
  const result = { text: RESULT, length: RESULT.length, isError: false };
  const call = {
    kind: 'call',
    tool: 'read',
    verb: 'read',
    input: { limit: 1 },
    subagent: false,
    state: 'done',
    result,
  };
  return Array.from({ length: turns }, (_, turn) => [
    { kind: 'user', text: `Question ${turn}?`, attachments: [] },
    { ...call, toolUseId: `call-${turn}` },
    {
      kind: 'answer',
      text: `Answer ${turn}: the **pool** ran dry at [#21].\n\n- one\n- two`,
      subagent: false,
      cutOff: false,
    },
    { kind: 'end', outcome: 'done', durationMs: 1200, costUsd: null, estimated: false },
  ])
    .flat()
    .map((entry, id) => ({ id, at: 1_772_360_000_000 + id, ...entry }));
}

/** For a file chooser. */
export function jsonLinesFile(lines: object[]) {
  const buffer = Buffer.from(lines.map((line) => JSON.stringify(line)).join('\n'));
  return { name: 'invented.jsonl', mimeType: 'text/plain', buffer };
}
