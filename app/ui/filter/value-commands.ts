// What a click on a value does, for the palette: in a record, the sidebar or the histogram's legend.
import Copy from 'lucide-solid/icons/copy';
import Hash from 'lucide-solid/icons/hash';
import Minus from 'lucide-solid/icons/minus';
import Plus from 'lucide-solid/icons/plus';
import Route from 'lucide-solid/icons/route';
import { termFor } from '../../log/filter/write.ts';
import { followRequest } from '../records/request.ts';
import { useWorkspace } from '../state/app.ts';
import { type Command, registerCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { copyText } from '../widgets/Toasts.tsx';
import type { Act, Pickers } from './value-pickers.ts';

export function registerValueCommands(): void {
  const workspace = useWorkspace();
  const open = useLog();
  const { state, selected } = open;
  const pickers = async (): Promise<Pickers> => (await import('./value-pickers.ts')).valuePickers(workspace, open);

  const onRecord = (title: string, icon: Command['icon'], act: Act): Command => ({
    group: 'Record',
    title: `${title} a value of this record…`,
    icon,
    disabled: !selected.value(),
    run: async () => (await pickers()).ofRecord(act),
  });

  function filtering(title: string, icon: Command['icon'], negate: boolean): Command[] {
    const act: Act = (field, value) => workspace.view.addTerm(termFor(field, value, negate));
    const group = 'Filter';
    return [
      onRecord(title, icon, act),
      {
        group,
        icon,
        title: `${title} a field’s value…`,
        run: async () => (await pickers()).ofAnyField(act),
      },
      { group, icon, title: `${title} a level…`, run: async () => (await pickers()).ofField('level', act) },
      {
        group,
        icon,
        title: `${title} a file…`,
        disabled: state().files.length < 2,
        run: async () => (await pickers()).ofField('file', act),
      },
    ];
  }

  registerCommands(() =>
    [
      ...filtering('Filter for', Plus, false),
      ...filtering('Filter out', Minus, true),
      {
        group: 'Filter',
        title: 'Filter by a number’s percentile or range…',
        icon: Hash,
        run: async () => (await pickers()).narrowByNumber(),
      },
      onRecord('Follow', Route, (field, value) => followRequest(workspace, open, { field, id: String(value) })),
      onRecord('Copy', Copy, (_, value) => copyText(String(value), 'the value')),
    ].map((command) => ({ ...command, asks: true })),
  );
}
