import ArrowDown from 'lucide-solid/icons/arrow-down';
import ArrowDownToLine from 'lucide-solid/icons/arrow-down-to-line';
import ArrowUp from 'lucide-solid/icons/arrow-up';
import ArrowUpToLine from 'lucide-solid/icons/arrow-up-to-line';
import CircleAlert from 'lucide-solid/icons/circle-exclamation-point';
import Flag from 'lucide-solid/icons/flag';
import Hash from 'lucide-solid/icons/hash';
import type { Filter } from '../../log/filter/filter.ts';
import { recordAt } from '../../log/records-at.ts';
import { useWorkspace } from '../state/app.ts';
import { registerCommands, registerTabCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { askText } from '../widgets/ask-text.tsx';
import { toast } from '../widgets/Toasts.tsx';
import { choosePart, PART_LABELS, partsOf } from './detail/parts.ts';
import { useRecordActions } from './record-actions.ts';
import { useStep } from './selection.ts';

const ERRORS: Filter = { kind: 'level', levels: ['error', 'fatal'] };

/** The commands that move from record to record, and those that act on the selected one. */
export function registerRecordCommands(): void {
  const { view, flags } = useWorkspace();
  const { log, state, selected: record } = useLog();
  const step = useStep();
  const select = (selected: number): Promise<void> => view.show({ selected, tab: 'records' });

  async function toError(distance: 1 | -1): Promise<void> {
    if (!(await step(distance, ERRORS))) toast(`There is no ${distance > 0 ? 'later' : 'earlier'} error in this view.`);
  }

  async function toFlag(direction: 1 | -1): Promise<void> {
    const indexes = flags.all.get().map(({ recordIndex }) => recordIndex);
    const inOrder = direction > 0 ? indexes : indexes.toReversed();
    const { selected } = view.current.get();
    const next = inOrder.find((index) => selected === null || direction * (index - selected) > 0) ?? inOrder[0];
    if (next === undefined) toast('No record is flagged. Select one and press F.');
    else await select(next);
  }

  async function toNumber(): Promise<void> {
    const typed = await askText({
      title: 'Go to a record',
      label: 'Record number',
      action: 'Go',
      hint: 'The first record is 0.',
    });
    if (typed === undefined) return;
    const digits = typed.replace(/[#,_\s]/g, '');
    if (!/^\d+$/.test(digits)) throw new Error(`"${typed}" is not a record number. Type digits, such as 48211.`);
    await select((await recordAt(log, Number(digits), { partial: true, maxTextBytes: 1 })).index);
  }

  const group = 'Record';
  registerCommands(() => [
    { group, title: 'Next record', icon: ArrowDown, keys: 'j', run: () => step(1) },
    { group, title: 'Previous record', icon: ArrowUp, keys: 'k', run: () => step(-1) },
    { group, title: 'Next error', icon: CircleAlert, keys: 'e', run: () => toError(1) },
    { group, title: 'Previous error', icon: CircleAlert, keys: 'shift+e', run: () => toError(-1) },
    { group, title: 'Next flag', icon: Flag, keys: 'n', run: () => toFlag(1) },
    { group, title: 'Previous flag', icon: Flag, keys: 'shift+n', run: () => toFlag(-1) },
    { group, title: 'First record', icon: ArrowUpToLine, keys: 'g', run: () => step(-Infinity) },
    { group, title: 'Last record', icon: ArrowDownToLine, keys: 'shift+g', run: () => step(Infinity) },
    { group, title: 'Go to a record…', icon: Hash, keys: '#', asks: true, run: toNumber },
  ]);

  const actions = useRecordActions();
  const format = (): string | undefined => state().files.find(({ name }) => name === record.value()?.file)?.format;
  // A request can be followed from any tab, since that shows its records.
  registerCommands(() => [{ ...actions().follow, isOnItsTab: undefined }]);
  registerTabCommands('records', () => [
    ...Object.entries(actions()).flatMap(([name, command]) => (name === 'follow' ? [] : command)),
    ...partsOf(format()).map((part) => ({
      group,
      title: `Record detail: ${PART_LABELS[part]}`,
      disabled: !record.value(),
      run: () => choosePart(part),
    })),
  ]);
}
