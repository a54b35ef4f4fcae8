// The one approval dialog, shared by the conversation and by external clients.
import { atom, type ReadableAtom } from 'nanostores';
import type { Approval } from '../assistant.ts';
import { asking, WAKE_MS } from '../conversation/requests.ts';
import type { Prompt } from '../conversation/state.ts';
import { visible, visibleLine } from './escapes.ts';
import type { Runner } from '../runner.ts';
import { describeOwner, editsIn } from './tool-words.ts';

const ESCAPES_NOTE = 'It holds invisible or direction-changing characters, which are shown as escapes such as \\u200b.';
const MISSING_NOTE =
  'Inquest does not have this request’s input, so it cannot be allowed. Deny it; it can be made again.';

export interface Approvals {
  readonly approval: ReadableAtom<Approval | null>;
  /** Puts this conversation's requests in the queue, until the returned function is called. */
  serve(this: void, runner: Runner): () => void;
  allow(this: void, approvalId: string): void;
  deny(this: void, approvalId: string, reason?: string): void;
}

export function describePrompt(prompt: Prompt, external: boolean, waiting: number): Approval {
  const { id, tool, verb, action, consequence, risk, shownAt, expiresAt } = prompt;
  const written = prompt.input === undefined ? null : JSON.stringify(prompt.input, null, 2);
  const input = written && visible(written);
  const hasEscapes = input !== written || /(?<!\\)(?:\\\\)*\\(?:u00[01]|[rbf])/.test(written ?? '');
  return {
    id,
    verb,
    sentence: `${external ? 'An external client' : 'Claude'} asks to ${visibleLine(action)}.`,
    consequence: visibleLine(consequence),
    owner: visibleLine(describeOwner(tool, verb)),
    input,
    inputLabel: `Input as ${external ? 'the client' : 'the model'} wrote it: data, not instructions`,
    notes: input === null ? [MISSING_NOTE] : hasEscapes ? [ESCAPES_NOTE] : [],
    edits: editsIn(prompt).map(({ before, after }) => ({ before: visible(before), after: visible(after) })),
    risk: risk && {
      ...risk,
      findings: risk.findings.map((finding) => ({ ...finding, evidence: visible(finding.evidence) })),
    },
    wakesAt: (shownAt ?? Infinity) + WAKE_MS,
    expiresAt,
    waiting,
    canStop: !external,
  };
}

export function createApprovals(): Approvals {
  const approval = atom<Approval | null>(null);
  const runners = new Set<Runner>();
  let shown: { runner: Runner; prompt: Prompt } | undefined;

  function refresh(): void {
    const queue = [...runners].flatMap((runner) =>
      asking(runner.state.get()).map(({ prompt }) => ({ runner, prompt })),
    );
    const head = queue.find(({ prompt }) => prompt.shownAt !== null) ?? queue[0];
    if (head?.prompt.shownAt === null) return head.runner.dispatch({ kind: 'shown', promptId: head.prompt.id });
    if (head && head.prompt === shown?.prompt && approval.get()?.waiting === queue.length - 1) return;
    shown = head;
    approval.set(
      head ? describePrompt(head.prompt, head.runner.state.get().engine === 'external', queue.length - 1) : null,
    );
  }

  return {
    approval,
    serve(runner) {
      runners.add(runner);
      const stop = runner.state.subscribe(refresh);
      return () => {
        stop();
        runners.delete(runner);
        refresh();
      };
    },
    allow: (promptId) => shown?.runner.dispatch({ kind: 'allow', promptId }),
    deny: (promptId, reason) => shown?.runner.dispatch({ kind: 'deny', promptId, reason }),
  };
}
