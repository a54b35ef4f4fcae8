// Questions that only the user can answer, shown one at a time, and the words of those that are not about trust.
import { atom, computed, type ReadableAtom } from 'nanostores';
import type { Question } from './assistant.ts';
import { continues, differences, type Setup } from './conversation/setup.ts';

export interface Answer {
  choice: string;
  draft: string;
}

export interface Questions {
  readonly first: ReadableAtom<Question | null>;
  ask(question: Question): Promise<Answer>;
  /** Does nothing for a question that is no longer open. */
  answer(question: Question, choice: string, draft?: string): void;
}

export function createQuestions(): Questions {
  const open = atom<{ question: Question; resolve: (answer: Answer) => void }[]>([]);
  return {
    first: computed(open, ([first]) => first?.question ?? null),
    ask: (question) => new Promise((resolve) => open.set([...open.get(), { question, resolve }])),
    answer(question, choice, draft = question.draft ?? '') {
      const asked = open.get().find((each) => each.question === question);
      open.set(open.get().filter((each) => each !== asked));
      asked?.resolve({ choice, draft });
    },
  };
}

const CANCEL = { id: 'cancel', label: 'Cancel' };

export const fullWarning = (): Question => ({
  topic: 'full',
  title: 'Turn on Full?',
  paragraphs: [
    'Full runs your own Claude Code as it runs in a terminal: with your settings, hooks, skills and MCP servers, and with the shell, file edits and the web as far as your rules and its mode allow.',
    'A log can hold text that was written to steer an AI. In Full that text reaches an agent that may have your shell. Inquest reviews each call, but it is no sandbox, and what the shell or Read shows to Claude is not masked.',
    'Use it only with folders and logs that you trust.',
  ],
  choices: [{ id: 'yes', label: 'Turn on Full' }, CANCEL],
});

export function restartOffer(running: Setup, wanted: Setup, answering: boolean): Question {
  const changed = new Intl.ListFormat('en-GB').format(differences(running, wanted));
  return {
    topic: 'restart',
    title: `Restart Claude Code with the new ${changed}?`,
    paragraphs: [
      continues(running, wanted) ? 'The conversation continues.' : 'A new conversation begins.',
      ...(answering ? ['It restarts when this answer ends.'] : []),
    ],
    choices: [
      { id: 'restart', label: 'Restart' },
      { id: 'later', label: 'Later' },
    ],
  };
}

export const projectSwitch = (folder: string): Question => ({
  topic: 'project',
  title: 'Claude Code is running. Stop it for the project change?',
  paragraphs: ['If you keep it running, it goes on working in this folder, while its verbs see the new project:'],
  path: folder,
  choices: [
    { id: 'stop', label: 'Stop, and get ready in the new one' },
    { id: 'keep', label: 'Keep it running here' },
    CANCEL,
  ],
});

export const handoffOffer = (why: string, draft: string): Question => ({
  topic: 'handoff',
  title: 'Give the new chat a summary of this one?',
  paragraphs: [why, 'Read and edit it. It goes to Claude with your next question.'],
  draft,
  choices: [
    { id: 'yes', label: 'Use this summary' },
    { id: 'no', label: 'No summary' },
  ],
});

export const newChatOffer = (command: string): Question => ({
  topic: 'newChat',
  title: 'Start a new chat?',
  paragraphs: [`New chat does here what ${command} does in a terminal. This conversation stays in the history.`],
  choices: [{ id: 'yes', label: 'New chat' }, CANCEL],
});

export const freshCodeOffer = (): Question => ({
  topic: 'freshCode',
  title: 'Open a new window for Full?',
  paragraphs: [
    'Full starts only in a window that the running helper opened itself, so that a token copied from this browser cannot start it.',
    'The helper opens one, and prints its address in its terminal. Press Start there.',
  ],
  choices: [{ id: 'yes', label: 'Open a new window' }, CANCEL],
});
