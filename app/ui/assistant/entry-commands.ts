// What the transcript's calls and citations offer, for the palette. The newest is listed first.
import Braces from 'lucide-solid/icons/braces';
import Eye from 'lucide-solid/icons/eye';
import Link from 'lucide-solid/icons/link';
import Undo from 'lucide-solid/icons/undo-2';
import type { Accessor } from 'solid-js';
import { CITATION, UNVERIFIED } from '../../assistant/transcript/citations.ts';
import { describeCall } from '../../assistant/transcript/entry-words.ts';
import type { CallEntry } from '../../assistant/transcript/entry.ts';
import { visible } from '../../assistant/calls/escapes.ts';
import { askWhich } from '../shell/Palette.tsx';
import type { Command } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { useAssistant } from './use-assistant.ts';

export function useEntryCommands(): Accessor<Omit<Command, 'group'>[]> {
  const assistant = useAssistant();
  const entries = useAtom(assistant.entries);
  const calls = (): CallEntry[] =>
    entries()
      .filter((entry) => entry.kind === 'call')
      .toReversed();
  const changes = (): CallEntry[] => calls().filter(({ change }) => change);

  function withCall(among: CallEntry[], act: (call: CallEntry) => unknown): Pick<Command, 'disabled' | 'run'> {
    const choiceOf = (call: CallEntry): Omit<Command, 'group'> => {
      const { name, input } = describeCall(call);
      return { title: visible(name), hint: visible(input), icon: Braces, run: () => act(call) };
    };
    return { disabled: among.length === 0, run: () => askWhich('call', among.map(choiceOf)) };
  }

  function followCitation(): Promise<void> {
    const citations = entries()
      .filter((entry) => entry.kind === 'answer')
      .toReversed()
      .flatMap(({ id, text }) =>
        (text.match(new RegExp(CITATION, 'g')) ?? []).flatMap((written) => assistant.cite(written, id) ?? []),
      );
    return askWhich(
      'citation',
      citations.map((citation) => ({
        title: citation.label,
        icon: Link,
        hint: citation.verified ? undefined : UNVERIFIED,
        run: () => assistant.follow(citation),
      })),
    );
  }

  return () => [
    { title: 'Undo a change by the assistant…', icon: Undo, ...withCall(changes(), (call) => assistant.undo(call)) },
    {
      title: 'Show a change by the assistant again…',
      icon: Eye,
      ...withCall(changes(), (call) => assistant.showAgain(call)),
    },
    {
      title: 'Show a call’s input and result…',
      icon: Braces,
      ...withCall(calls(), async (call) => (await import('./transcript/CallDetails.tsx')).showCall(call)),
    },
    {
      title: 'Follow a citation…',
      icon: Link,
      disabled: !entries().some(({ kind }) => kind === 'answer'),
      run: followCitation,
    },
  ];
}
