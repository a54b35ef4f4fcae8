import Info from 'lucide-solid/icons/info';
import PictureInPicture from 'lucide-solid/icons/picture-in-picture-2';
import Play from 'lucide-solid/icons/play';
import Send from 'lucide-solid/icons/send';
import Settings from 'lucide-solid/icons/settings';
import SquareTerminal from 'lucide-solid/icons/square-terminal';
import type { Accessor } from 'solid-js';
import { openSettings } from '../settings/open-settings.tsx';
import type { Command } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { openAbout } from './dialogs/AboutDialog.tsx';
import { openSent } from './dialogs/SentDialog.tsx';
import { continueInTerminal } from './dialogs/TerminalDialog.tsx';
import { openPopOut } from './pop-out.ts';
import { popOut, setPopOut } from './panel-state.ts';
import { useAssistant } from './use-assistant.ts';

/** What the header's menu offers, and the palette too. */
export function useMenuCommands(): Accessor<Omit<Command, 'group'>[]> {
  const assistant = useAssistant();
  const status = useAtom(assistant.status);
  return () => {
    const { start, resumable } = status();
    return [
      ...(start === null ? [] : [{ title: start, icon: Play, run: () => assistant.start() }]),
      { title: 'What was sent', icon: Send, run: () => openSent(assistant) },
      { title: 'About this session', icon: Info, run: () => openAbout(assistant) },
      {
        title: 'Continue in terminal',
        icon: SquareTerminal,
        disabled: !resumable,
        run: () => continueInTerminal(assistant),
      },
      popOut()
        ? { title: 'Bring the assistant back', icon: PictureInPicture, run: () => setPopOut() }
        : { title: 'Pop the assistant out', icon: PictureInPicture, run: openPopOut },
      { title: 'Assistant settings', icon: Settings, run: () => openSettings('assistant') },
    ];
  };
}
