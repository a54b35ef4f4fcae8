import { bundleApproval, runBundle } from '../bundle/pack-call.ts';
import { reportInput, requestOf } from '../report/request.ts';
import { shelfCall } from '../shelf-calls.ts';
import { defineVerb, quoted } from '../verb.ts';

export const report = defineVerb({
  name: 'report',
  description:
    "Save, show or export a report: sections worked out afresh from the open log, its charts under the view's filter now. name with sections builds or replaces it, skipping bad sections into warnings; name alone shows it.",
  input: reportInput,
  mostlyAsked: true,
  effect(input, workspace) {
    const onShelf = shelfCall(input, workspace.reports.shelf);
    if (onShelf) return onShelf.effect;
    if (input.bundle) {
      if (Object.keys(input).length > 1) throw new Error('bundle goes alone. Save the report first, then pack.');
      workspace.logs.require();
      return 'file';
    }
    const request = requestOf(input, workspace);
    if (request.file) return 'file';
    return request.kind === 'named' && request.saves ? 'stored' : 'view';
  },
  approval(input, workspace) {
    const { shelf } = workspace.reports;
    const onShelf = shelfCall(input, shelf);
    if (onShelf) return onShelf.approval;
    if (input.bundle) return bundleApproval(input.bundle);
    const request = requestOf(input, workspace);
    const saves = request.kind === 'named' && request.saves;
    const replaces = saves && shelf.find(request.name) !== undefined;
    const subject = request.kind === 'named' ? `the report ${quoted(request.name)}` : `record ${request.recordIndex}`;
    const to = request.file && `to ${quoted(request.file.path)}`;
    const consequences = [
      saves && (replaces ? 'The report as it is now moves to Recently deleted.' : 'It is added to the project.'),
      to && 'A new file that quotes the log is written in the exchange folder.',
    ];
    return {
      action: saves
        ? `${replaces ? 'replace' : 'save'} ${subject}${to ? ` and export it ${to}` : ''}`
        : `export ${subject} ${to}`,
      consequence: consequences.filter(Boolean).join(' '),
    };
  },
  async run(input, context) {
    const onShelf = shelfCall(input, context.workspace.reports.shelf);
    if (onShelf) return onShelf.run();
    if (input.bundle) return runBundle(input.bundle, context);
    const request = requestOf(input, context.workspace);
    return (await import('../report/run.ts')).runReport(input, request, context);
  },
});
