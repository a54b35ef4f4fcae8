import Info from 'lucide-solid/icons/info';
import MessageSquare from 'lucide-solid/icons/message-square';
import PictureInPicture from 'lucide-solid/icons/picture-in-picture-2';
import Play from 'lucide-solid/icons/play';
import RotateCcwClock from 'lucide-solid/icons/rotate-ccw-clock';
import Send from 'lucide-solid/icons/send';
import Settings from 'lucide-solid/icons/settings';
import Sparkles from 'lucide-solid/icons/sparkles';
import Square from 'lucide-solid/icons/square';
import SquarePen from 'lucide-solid/icons/square-pen';
import SquareTerminal from 'lucide-solid/icons/square-terminal';
import X from 'lucide-solid/icons/x';
import type { Accessor } from 'solid-js';
import { MODE_NAMES } from '../../assistant/settings.ts';
import { openSettings } from '../settings/open-settings.tsx';
import { askWhich } from '../shell/Palette.tsx';
import { type Command, registerCommands } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { openAbout } from './dialogs/AboutDialog.tsx';
import { openSent } from './dialogs/SentDialog.tsx';
import { openSetUp } from './dialogs/SetUpDialog.tsx';
import { continueInTerminal } from './dialogs/TerminalDialog.tsx';
import { useEntryCommands } from './entry-commands.ts';
import { historyCommands } from './history/actions.ts';
import { chooseMode, OFFERED_MODES } from './modes.ts';
import { openPopOut } from './pop-out.ts';
import { areDetailsShown, focusComposer, popOut, setDetailsShown, setPopOut, showHistory } from './panel-state.ts';
import { suggest, useSuggestions } from './suggestions.ts';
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

export function registerAssistantCommands(): void {
  const assistant = useAssistant();
  const status = useAtom(assistant.status);
  const settings = useAtom(assistant.settings);
  const locks = useAtom(assistant.locks);
  const menuCommands = useMenuCommands();
  const activity = useAtom(assistant.activity);
  const notice = useAtom(assistant.notice);
  const attachments = useAtom(assistant.attachments);
  const ofEntries = useEntryCommands();
  const questions = useSuggestions();

  registerCommands(() =>
    [
      { title: 'Ask the assistant', icon: Sparkles, keys: 'a', run: focusComposer },
      { title: 'Stop the answer', icon: Square, disabled: status().phase !== 'answering', run: () => assistant.stop() },
      { title: 'New chat', icon: SquarePen, run: () => assistant.newChat().then(focusComposer) },
      { title: 'Past conversations', icon: RotateCcwClock, run: showHistory },
      { title: 'Set up AI', icon: Sparkles, run: openSetUp },
      ...OFFERED_MODES.map(({ mode, icon, brief }) => ({
        title: `Switch the assistant to ${MODE_NAMES[mode]}`,
        hint: brief,
        icon,
        disabled: settings().mode === mode || locks().modes[mode] !== null,
        run: () => chooseMode(assistant, mode, 'chip').then(focusComposer),
      })),
      ...menuCommands(),
      ...ofEntries(),
      {
        title: 'Try a suggested question…',
        icon: MessageSquare,
        disabled: questions().length === 0,
        run: () =>
          askWhich(
            'question',
            questions().map((title) => ({ title, icon: MessageSquare, run: () => suggest(title, questions()) })),
          ),
      },
      {
        title: 'Remove an attachment…',
        icon: X,
        disabled: attachments().length === 0,
        run: () =>
          askWhich(
            'attachment',
            attachments().map((each) => ({ title: each.label, icon: X, run: () => assistant.detach(each) })),
          ),
      },
      {
        title: areDetailsShown() ? 'Hide the session’s details' : 'Show the session’s details',
        icon: Info,
        disabled: settings().mode === 'off',
        run: () => {
          setDetailsShown(!areDetailsShown());
          focusComposer();
        },
      },
      { title: 'Dismiss the assistant’s notice', icon: X, disabled: !notice(), run: () => assistant.dismissNotice() },
      { title: 'Keep waiting for the answer', disabled: !activity()?.cue, run: () => assistant.keepWaiting() },
      { title: 'Restart with the new settings…', disabled: !status().restartChip, run: () => assistant.askRestart() },
      {
        title: 'Move the conversation here',
        disabled: !status().elsewhere?.canTakeOver,
        run: () => assistant.takeOver(),
      },
      ...historyCommands(assistant),
    ].map((command) => ({ ...command, group: 'Assistant' })),
  );
}
