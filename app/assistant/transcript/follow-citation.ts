import type { Call, Dispatcher } from '../../verbs/dispatcher.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Citation } from './citations.ts';

/** A cluster's indexes can move, so its records are found again by their documents, and never guessed at. */
async function whereNow(
  citation: Citation & { kind: 'records' },
  { logs }: Workspace,
): Promise<{ first: number; last: number }> {
  const { snapshot, documentIds = [], label } = citation;
  if (!snapshot && !documentIds.some(Boolean)) return citation;
  const { log } = logs.require();
  if (snapshot === log.state.get().snapshot) return citation;
  const ends = await Promise.all(
    documentIds.map(async (documentId) => (documentId ? log.locate({ kind: 'document', documentId }) : null)),
  );
  const found = ends.filter((end) => end !== null);
  if (found.length === ends.length) return { first: found[0]!, last: found.at(-1)! };
  throw new Error(
    `${label} cannot be found again: the cluster's records or the time range have changed since. Ask again.`,
  );
}

/** Moves the view to what an answer cites, as the verbs would. A range becomes the filter. */
export async function followCitation(citation: Citation, workspace: Workspace, dispatcher: Dispatcher): Promise<void> {
  if (citation.logId !== undefined && citation.logId !== workspace.logs.current.get()?.id) {
    throw new Error(`${citation.label} is in another log than the one that is open. Open that log first.`);
  }
  async function call(wanted: Call): Promise<void> {
    const outcome = await dispatcher.dispatch(wanted, { kind: 'script' });
    if (!outcome.ok) throw new Error(`${citation.label} cannot be shown. ${outcome.error}`);
  }
  if (citation.kind === 'chart') return call({ verb: 'graph', input: { name: citation.name } });
  const { first, last } = await whereNow(citation, workspace);
  if (first === last) return call({ verb: 'goto', input: { recordIndex: first, reveal: true } });
  const scope = { where: `index>=${first} index<=${last}`, text: '', dimensions: [], from: null, to: null };
  await workspace.view.show({ scope, selected: first, tab: 'records' });
}
