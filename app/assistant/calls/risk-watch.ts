// One conversation's reviewer. It learns from the transcript, so that a reload or a resume makes it forget nothing.
import { helperOf } from '../../link/link.ts';
import type { Analyst, Opinion } from '../../review/analyst.ts';
import type { ToolCall } from '../../review/finding.ts';
import type { Reviewer } from '../../review/reviewer.ts';
import { loadMaskKey } from '../../store/mask-key.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Entry, Risk } from '../transcript/entry.ts';
import type { Runner } from '../runner.ts';

const DENIALS = new Set(['denied', 'unanswered', 'blocked']);

export interface RiskWatch {
  /** Undefined for a call of low risk. */
  review(call: ToolCall, runner: Runner, folder: string): Promise<Risk | undefined>;
  close(): void;
}

export function createRiskWatch(
  { link, store, files }: Workspace,
  loadAnalyst: () => Promise<Analyst | undefined>,
): RiskWatch {
  let opening: Promise<Reviewer> | undefined;
  let analyst: Analyst | undefined;
  const learnt = new Set<string>();

  function learn(reviewer: Reviewer, entry: Entry): void {
    const isNew = (what: string): boolean => learnt.size < learnt.add(`${entry.id} ${what}`).size;
    if (entry.kind === 'user') {
      reviewer.startTurn(entry.text);
      for (const { text } of entry.attachments) reviewer.sawResult(text);
    } else if (entry.kind === 'end') {
      reviewer.endTurn();
    } else if (entry.kind === 'call') {
      if (entry.result && !entry.result.isError && isNew('result')) reviewer.sawResult(entry.result.text);
      if (DENIALS.has(entry.decision?.outcome ?? '') && isNew('denial')) reviewer.denied(entry);
    }
  }

  async function open(runner: Runner, cwd: string): Promise<Reviewer> {
    const [{ Reviewer }, { home, stateFolder }, maskKey] = await Promise.all([
      import('../../review/reviewer.ts'),
      helperOf(link),
      loadMaskKey(store),
    ]);
    const reviewer = new Reviewer({
      cwd,
      home,
      maskKey,
      ownFolders: [stateFolder],
      resolvePaths: (paths) => files.realPaths(paths),
      analyst: () => analyst,
      onNote: ({ kind, text }) => runner.dispatch({ kind: 'note', tone: kind === 'slow' ? 'info' : 'warning', text }),
    });
    for (const entry of runner.entries) learn(reviewer, entry);
    runner.written.listen((entries) => entries.forEach((entry) => learn(reviewer, entry)));
    return reviewer;
  }

  return {
    async review(call, runner, folder) {
      opening ??= open(runner, folder).catch((error: unknown) => {
        opening = undefined;
        throw error;
      });
      const reviewer = await opening;
      // Only now, so that catching up on the past asks Claude nothing.
      analyst = await loadAnalyst();
      const { level, findings, opinion } = await reviewer.review(call);
      return level === 'low' ? undefined : { level, findings, ...describeOpinion(opinion) };
    },
    close: () =>
      void opening?.then(
        (reviewer) => reviewer.close(),
        () => {},
      ),
  };
}

function describeOpinion(opinion: Opinion | undefined): Pick<Risk, 'opinion' | 'sent'> {
  if (!opinion) return {};
  if (opinion.status !== 'verdict') return { opinion: `No verdict from Claude: ${opinion.reason}` };
  return {
    opinion: `Claude’s verdict is ${opinion.verdict.severity}: ${opinion.verdict.rationale}`,
    sent: opinion.sent,
  };
}
