import { type Part, type ReportDocument, tableIn } from '../../workspace/reports/document.ts';
import { FORMATS } from '../../workspace/reports/export/formats.ts';
import { type Report, withoutCopy } from '../../workspace/reports/report.ts';
import { shortened } from '../outputs.ts';
import type { Result, VerbContext } from '../verb.ts';
import { evaluateReport } from './evaluate.ts';
import { findingReport } from './finding.ts';
import type { ReportInput, Request } from './request.ts';

const WARNING_CHARS = 300;

export async function runReport(input: ReportInput, request: Request, context: VerbContext): Promise<Result> {
  const { reports, exchange } = context.workspace;
  const { file } = request;
  if (file) await exchange.plan(file.path);
  const report = await reportMeant(input, request, context);
  const evaluated = await evaluateReport(report, context);
  const warnings = [...evaluated.warnings, ...evaluated.parts.flatMap(warningsOf)];
  // Sections that are sent now are skipped when they fail. Those already stored may only be waiting for their log.
  const isKept = (_: unknown, at: number): boolean =>
    !evaluated.parts[at]?.failure || (request.kind === 'named' && !input.sections);
  const document = { ...evaluated, parts: evaluated.parts.filter(isKept) };
  if (request.kind === 'finding' ? evaluated.parts[0]?.failure : input.sections && document.parts.length === 0) {
    throw new Error(`Nothing was saved or written. ${warnings.slice(0, 10).join(' ')}`);
  }
  const content = file && (await FORMATS[file.ending].write(onlySection(input.csv, evaluated) ?? document));
  context.query.signal.throwIfAborted();
  if (request.kind === 'named' && request.saves)
    await reports.save({ ...report, sections: report.sections.filter(isKept) });
  else if (request.kind === 'named' && !file) await reports.show({ kind: 'report', name: report.name });
  return {
    name: request.kind === 'named' ? report.name : undefined,
    sections: document.parts.map((part) => {
      const rows = tableIn(part)?.rows.length;
      return shortened(part.heading, 80) + (rows === undefined ? '' : ` (rows: ${rows})`);
    }),
    skipped: evaluated.parts.length - document.parts.length || undefined,
    warnings: warnings.length > 0 ? warnings : undefined,
    ...(file && (await exchange.write(file.path, content!))),
  };
}

async function reportMeant(input: ReportInput, request: Request, { workspace }: VerbContext): Promise<Report> {
  const { title, notes } = input;
  if (request.kind === 'finding') return findingReport({ ...input, recordIndex: request.recordIndex }, workspace);
  const sections = input.sections?.map(withoutCopy);
  if (sections) return workspace.reports.draft({ name: request.name, title, notes, sections });
  const old = workspace.reports.shelf.require(request.name);
  return { ...old, title: title ?? old.title, notes: notes ?? old.notes };
}

function warningsOf({ blocks }: Part, position: number): string[] {
  return blocks.flatMap((block) =>
    block.kind === 'warning' ? `sections[${position}]: ${shortened(block.text, WARNING_CHARS)}` : [],
  );
}

function onlySection(position: number | undefined, document: ReportDocument): ReportDocument | undefined {
  if (position === undefined) return undefined;
  const part = document.parts[position];
  if (part && tableIn(part)) return { ...document, parts: [part] };
  const tables = document.parts.flatMap((other, at) => (tableIn(other) ? at : []));
  const why = part?.failure ? warningsOf(part, position).join(' ') : `sections[${position}] is no table.`;
  throw new Error(
    `${why} ${tables.length > 0 ? `Set csv to one of: ${tables.join(', ')}.` : 'Add a table section first.'}`,
  );
}
