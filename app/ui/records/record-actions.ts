import Copy from 'lucide-solid/icons/copy';
import Flag from 'lucide-solid/icons/flag';
import Route from 'lucide-solid/icons/route';
import Sparkles from 'lucide-solid/icons/sparkles';
import Waypoints from 'lucide-solid/icons/waypoints';
import X from 'lucide-solid/icons/x';
import type { Accessor } from 'solid-js';
import { recordAt } from '../../log/records-at.ts';
import { askAbout } from '../assistant/ask-about.ts';
import { toggleFlag } from '../flags/flagging.ts';
import { useWorkspace } from '../state/app.ts';
import type { Command } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { copyText, toast } from '../widgets/Toasts.tsx';
import { stopHoldingTyping } from '../widgets/type-ahead.ts';
import { followRequest, requestIdOf } from './request.ts';
import { inTurn, isSelectionMoving } from './selection.ts';

const NO_SELECTION = 'No record is selected. Click one, or press J for the next record or E for the next error.';

type Name = 'flag' | 'follow' | 'path' | 'ask' | 'copy' | 'close';

/** What can be done with the selected record. None of it waits for the record's detail to show. */
export function useRecordActions(): Accessor<Record<Name, Command>> {
  const workspace = useWorkspace();
  const open = useLog();
  const flags = useAtom(workspace.flags.all);
  const isFlagged = (): boolean => flags().some(({ recordIndex }) => recordIndex === open.view().selected);

  function action(given: Omit<Command, 'group' | 'run'>, act: (index: number) => unknown): Command {
    const command = { whyNot: NO_SELECTION, ...given };
    async function run(): Promise<unknown> {
      const { selected } = workspace.view.current.get();
      if (selected !== null) return act(selected);
      stopHoldingTyping();
      return command.whyNot && toast(command.whyNot);
    }
    const disabled = open.view().selected === null && !isSelectionMoving();
    // A selection that is on its way brings the Records tab with it.
    return { ...command, group: 'Record', disabled, isOnItsTab: isSelectionMoving(), run: () => inTurn(run) };
  }

  async function follow(index: number): Promise<void> {
    const request = requestIdOf(await recordAt(open.log, index, { partial: true }));
    if (!request)
      return toast('This record has no trace or request id. Click any of its values to follow that instead.');
    const before = open.view();
    await followRequest(workspace, open, request);
    if (open.view() === before) toast('This view follows that request already. Press [ to go back.');
  }

  async function copy(index: number): Promise<void> {
    await copyText((await recordAt(open.log, index, { partial: true })).text, 'the record');
  }

  return () => ({
    flag: action(
      { title: isFlagged() ? 'Remove the flag' : 'Flag this record', icon: Flag, keys: 'f', asks: !isFlagged() },
      (index) => toggleFlag(workspace, index),
    ),
    follow: action({ title: 'Follow this request', icon: Route, keys: 'r' }, follow),
    path: action({ title: 'Show its path in the topology', icon: Waypoints }, () =>
      workspace.topology.show({ sync: true }),
    ),
    ask: action({ title: 'Ask about this record', icon: Sparkles, keys: 'shift+a' }, (index) =>
      askAbout({ kind: 'record', index }),
    ),
    copy: action({ title: 'Copy this record', icon: Copy, keys: 'y' }, copy),
    close: action({ title: 'Close the record', icon: X, keys: 'escape', whyNot: undefined }, () =>
      workspace.view.show({ selected: null }, { replace: true }),
    ),
  });
}
