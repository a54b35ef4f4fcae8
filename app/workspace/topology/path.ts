import { readAuditRecord } from '../../log/formats/fluxtion/audit-record.ts';
import type { Log, QueryOptions } from '../../log/log.ts';
import type { Level, LogRecord } from '../../log/record.ts';
import { recordAt } from '../../log/records-at.ts';
import { nodesByName } from './graph.ts';
import type { Model } from './model.ts';
import { anyEquals, AUDIT_NODES, isId } from './naming.ts';

const MAX_STEPS = 400;

export interface Step {
  recordIndex: number;
  /** The node's id, or what the log calls a node that the graph lacks. */
  node: string | null;
  text: string;
  level: Level | null;
  /** Since the first step. */
  afterMs?: number;
}

/** The way that one event or request took: an audit record's nodes, or the records of a trace. */
export interface Path {
  recordIndex: number;
  steps: Step[];
  /** Steps of a long trace that come before and after those listed. */
  before: number;
  after: number;
  /** What the steps are, and what they leave out. */
  note: string;
}

export async function loadPath(log: Log, model: Model, recordIndex: number, options: QueryOptions): Promise<Path> {
  const record = await recordAt(log, recordIndex, options);
  const known = nodesByName(model.graph);
  const path = model.nodeField === AUDIT_NODES ? cycleOf(record) : await traceOf(log, model, record, options);
  const steps = path.steps.map((step) => ({ ...step, node: (step.node && known.get(step.node)?.id) ?? step.node }));
  return { before: 0, after: 0, ...path, recordIndex, steps };
}

function cycleOf({ index: recordIndex, text, message, level }: LogRecord): Pick<Path, 'steps' | 'note'> {
  const { nodes, event, declaringType, traced, withheld } = readAuditRecord(text);
  const entries = nodes.map(({ id, values, trace }): Step => {
    const pairs = (values.length > 0 ? values : trace).map(({ key, value }) =>
      [key ?? [], value === undefined ? [] : String(value)].flat().join(': '),
    );
    return { recordIndex, node: id, text: pairs.join(', '), level: null };
  });
  const trigger = declaringType?.split(/[.$]/).at(-1) ?? event;
  const absent = traced
    ? 'Traced: a node that is absent did not run.'
    : 'Not traced: a node that is absent may have run.';
  return {
    steps: [{ recordIndex, node: trigger, text: message, level }, ...entries],
    note: withheld ? 'This record is broken, so its node logs are withheld.' : absent,
  };
}

async function traceOf(
  log: Log,
  { nodeField = '', traceFields }: Model,
  record: LogRecord,
  options: QueryOptions,
): Promise<Pick<Path, 'steps' | 'note'> & Partial<Path>> {
  const toStep = (each: LogRecord, startMs: number | null): Step => {
    const named =
      nodeField === 'file' || nodeField === 'event' || nodeField === 'level' ? each[nodeField] : each.fields[nodeField];
    return {
      recordIndex: each.index,
      node: named === undefined || named === null ? null : String(named),
      text: each.message.split('\n', 1)[0]!,
      level: each.level,
      afterMs: startMs === null || each.timeMs === null ? undefined : Math.round((each.timeMs - startMs) * 1000) / 1000,
    };
  };
  const field = traceFields.find((name) => isId(record.fields[name]));
  if (field === undefined) {
    return {
      steps: [toStep(record, null)],
      note: 'This record has no trace or request id, so it is a path of one step.',
    };
  }
  const id = String(record.fields[field]);
  const filter = anyEquals(traceFields, id);
  const row = await log.rank({ filter, index: record.index }, options);
  const before = row < MAX_STEPS - 1 ? 0 : row - MAX_STEPS / 2;
  const { records, total } = await log.page({ filter, offset: before, limit: MAX_STEPS }, options);
  const extent = records.length < total ? `, ${records.length} of ${total}` : '';
  return {
    steps: records.map((each) => toStep(each, records[0]!.timeMs)),
    before,
    after: total - before - records.length,
    note: `The records of ${field} ${id}${extent}.`,
  };
}
