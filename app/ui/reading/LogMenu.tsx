import Braces from 'lucide-solid/icons/braces';
import Download from 'lucide-solid/icons/download';
import Ellipsis from 'lucide-solid/icons/ellipsis';
import Link from 'lucide-solid/icons/link';
import Radio from 'lucide-solid/icons/radio';
import RefreshCw from 'lucide-solid/icons/refresh-cw';
import Regex from 'lucide-solid/icons/regex';
import SlidersHorizontal from 'lucide-solid/icons/sliders-horizontal';
import Terminal from 'lucide-solid/icons/terminal';
import type { JSX } from 'solid-js';
import { helperOf } from '../../link/link.ts';
import { CommandItems } from '../shell/CommandItems.tsx';
import { useWorkspace } from '../state/app.ts';
import { type Command, registerCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { Button } from '../widgets/Button.tsx';
import { Menu, MenuSeparator } from '../widgets/Menu.tsx';
import { attempt, copyText } from '../widgets/Toasts.tsx';
import { showExport, showExtract, showFormat, showReading } from './show-dialogs.tsx';

export function LogMenu(): JSX.Element {
  const { session, link } = useWorkspace();
  const open = useLog();

  async function copyLink(): Promise<void> {
    const { viewLink } = await import('../sharing/view-link.ts');
    await copyText(viewLink(open, open.view()), 'the link');
  }

  async function copyCommand(): Promise<void> {
    const { queryCommand } = await import('../sharing/query-command.ts');
    const helper = await helperOf(link).catch(() => undefined);
    const shell = (helper ? helper.platform === 'win32' : navigator.userAgent.includes('Windows'))
      ? 'powershell'
      : 'posix';
    await copyText(
      queryCommand({ ...open.request, zone: open.zone }, { ...open.view().scope, where: open.shown().text }, shell),
      'the command',
    );
  }

  const sharing: Command[] = [
    {
      group: 'Log',
      title: 'Copy a link to this view',
      icon: Link,
      keys: 'l',
      run: copyLink,
    },
    { group: 'Log', title: 'Copy as a command', icon: Terminal, run: copyCommand },
    { group: 'Log', title: 'Export matching records…', icon: Download, keys: 'x', run: showExport },
  ];
  const reading: Command[] = [
    { group: 'Log', title: 'Format, encoding and time zone…', icon: SlidersHorizontal, run: showReading },
    { group: 'Log', title: 'Extract fields from text…', icon: Regex, run: showExtract },
    { group: 'Log', title: 'Define a format…', icon: Braces, run: showFormat },
    { group: 'Log', title: 'Read the log again', icon: RefreshCw, run: () => session.reread({}) },
  ];
  registerCommands(() => [...sharing, ...reading]);

  return (
    <Menu label="Share, export and format" icon={Ellipsis} placement="bottom-end" spot="menu:Log">
      <CommandItems commands={sharing} />
      <MenuSeparator />
      <CommandItems commands={reading} />
    </Menu>
  );
}

export function FollowButton(): JSX.Element {
  const { session } = useWorkspace();
  const { state } = useLog();
  const toggle = (): Promise<void> => session.follow(!state().following);
  registerCommands(() => [
    {
      group: 'Log',
      title: state().following ? 'Stop following the log' : 'Follow the log as it grows',
      icon: Radio,
      keys: 'shift+f',
      run: toggle,
    },
  ]);
  return (
    <Button
      small
      variant="ghost"
      icon={Radio}
      aria-pressed={state().following}
      data-spot="toolbar:follow"
      data-tip="Show records as they are written"
      data-keys="shift+f"
      onClick={() => void attempt(toggle)}
      aria-label="Follow"
    >
      <span class="when-wide">Follow</span>
    </Button>
  );
}
