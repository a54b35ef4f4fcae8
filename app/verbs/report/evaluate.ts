import { describeFailure } from '../../../protocol/failure.ts';
import { PLACEHOLDER } from '../../../protocol/placeholder.ts';
import { Mistake } from '../../log/filter/mistake.ts';
import { recordAt } from '../../log/records-at.ts';
import { recordClock } from '../../log/time/clock-text.ts';
import { describeBinding, factsOf, type Fit, fitOf } from '../../workspace/reports/binding.ts';
import type { Block, Part, ReportDocument } from '../../workspace/reports/document.ts';
import { headingOf, type Report, type Section, type SectionOf, toSection } from '../../workspace/reports/report.ts';
import type { VerbContext } from '../verb.ts';
import { masked } from '../masking.ts';
import { chartBlocks, seriesBlocks, topologyBlocks } from './pictures.ts';
import { readableText } from './record-text.ts';
import { tableBlocks } from './table.ts';

const RECORD_BYTES = 8000;
/** For each section's call. A document is not read by a model, so it may hold more than a result. */
const SECTION_BUDGET_CHARS = 1_000_000;
const AUTHOR = 'The author’s words';

type Source = Pick<VerbContext, 'workspace' | 'query'>;

/** Works each section out against the open log. One that fails says why in its place, and the rest still stand. */
export async function evaluateReport(report: Report, { workspace, query }: Source): Promise<ReportDocument> {
  const opened = workspace.logs.require();
  const fit = await fitOf(report.log, opened);
  const parts: Part[] = [];
  for (const [position, written] of report.sections.entries()) {
    // A filter that names a placeholder matches only the masked text.
    const namesSecret = PLACEHOLDER.test(JSON.stringify([written, report.filter]));
    const caveats = new Set<string>();
    const context: VerbContext = {
      workspace,
      query: {
        signal: query.signal,
        mask: query.mask ?? (namesSecret ? workspace.maskSettings() : undefined),
        onCaveat: (caveat) => caveats.add(caveat),
      },
      budgetChars: SECTION_BUDGET_CHARS,
      call: () => Promise.reject(new Error('A section can only read.')),
    };
    const part = await evaluatePart(written, { report, fit }, context);
    parts.push({
      ...part,
      blocks: [...part.blocks, ...[...caveats].map((text): Block => ({ kind: 'warning', text }))],
    });
    query.onProgress?.((position + 1) / report.sections.length);
  }
  const was = report.log && describeBinding(report.log);
  const warnings = {
    same: [],
    grown: [`The log has grown since this report was made on ${was}. Its figures take in the new records.`],
    other: [
      `This report was made on ${was}, which is not this log. Its figures are this log’s, so its words may not fit them.`,
    ],
  }[fit];
  const notes: Block[] = report.notes ? [{ kind: 'words', label: AUTHOR, text: report.notes }] : [];
  return masked(
    { title: report.title || report.name, facts: factsOf(opened), fit, warnings, notes, parts },
    query.mask,
  );
}

interface Setting {
  report: Report;
  fit: Fit;
}

async function evaluatePart(written: unknown, setting: Setting, context: VerbContext): Promise<Part> {
  let heading = 'Unreadable section';
  try {
    const section = toSection(written);
    heading = headingOf(section);
    return { heading, blocks: await blocksOf(section, setting, context) };
  } catch (error) {
    context.query.signal.throwIfAborted();
    const text = error instanceof Mistake ? error.reason : describeFailure(error).message;
    return { heading, failure: text, blocks: [{ kind: 'warning', text }] };
  }
}

async function blocksOf(section: Section, { report, fit }: Setting, context: VerbContext): Promise<Block[]> {
  const index = 'call' in section ? section.call.recordIndex : 'recordIndex' in section && section.recordIndex;
  if (fit === 'other' && typeof index === 'number') {
    throw new Error(`Record ${index} belongs to the log that this report was made on. Open that log to see it.`);
  }
  switch (section.kind) {
    case 'narrative':
      return [{ kind: 'words', label: AUTHOR, text: section.text }];
    case 'record':
      return recordBlocks(section.recordIndex, context);
    case 'finding':
      return findingBlocks(section, context);
    case 'chart':
      return chartBlocks(
        section.graph,
        fit === 'other' ? { ...report.filter, from: null, to: null } : report.filter,
        context,
      );
    case 'topology':
      return topologyBlocks(section, context);
    case 'series':
      return seriesBlocks(section, context);
    case 'table':
      return tableBlocks(section, context);
  }
}

async function recordBlocks(recordIndex: number, { workspace, query }: VerbContext): Promise<Block[]> {
  const { log, zone } = workspace.logs.require();
  const record = await recordAt(log, recordIndex, { ...query, maxTextBytes: RECORD_BYTES });
  const clock = recordClock(record, zone);
  const place = [`Record ${recordIndex}`, clock && `${clock.date} ${clock.time}`, record.file]
    .filter(Boolean)
    .join(' · ');
  const blocks: Block[] = [{ kind: 'record', recordIndex, level: record.level, place, text: readableText(record) }];
  if (record.clippedBytes) {
    blocks.push({ kind: 'caption', text: `Its last ${record.clippedBytes.toLocaleString('en')} bytes are left out.` });
  }
  return blocks;
}

async function findingBlocks({ recordIndex, copy }: SectionOf<'finding'>, context: VerbContext): Promise<Block[]> {
  const { flags } = context.workspace;
  const record = await recordBlocks(recordIndex, context);
  await flags.loaded();
  const flag = flags.all.get().find((candidate) => candidate.recordIndex === recordIndex);
  const finding = flag ?? copy;
  if (!finding)
    throw new Error(`Record ${recordIndex} has no flag. Flag it with a note first, or use a record section.`);
  const kind = finding.kind === 'fault' ? 'Fault' : 'Confirmation';
  const words = [
    { label: `${kind}, as flagged${flag ? '' : ' when the report was saved'}`, text: finding.note || 'No note.' },
    { label: 'Suggested fix', text: finding.fix },
  ];
  return [...words.filter(({ text }) => text !== '').map((part): Block => ({ kind: 'words', ...part })), ...record];
}
