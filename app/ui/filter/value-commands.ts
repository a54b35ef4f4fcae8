// What a click on a value does, for the palette: in a record, the sidebar or the histogram's legend.
import Copy from 'lucide-solid/icons/copy';
import Hash from 'lucide-solid/icons/hash';
import Minus from 'lucide-solid/icons/minus';
import Plus from 'lucide-solid/icons/plus';
import Route from 'lucide-solid/icons/route';
import { termFor } from '../../log/filter/write.ts';
import type { FieldInfo } from '../../log/log.ts';
import type { FieldValue } from '../../log/record.ts';
import { written } from '../fields/value-text.ts';
import { followRequest } from '../records/request.ts';
import { askWhich, type Choice } from '../shell/Palette.tsx';
import { useWorkspace } from '../state/app.ts';
import { type Command, registerCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import type { Running } from '../state/query.ts';
import { counted, formatCount, formatNumber } from '../widgets/figures.ts';
import { copyText, toast } from '../widgets/Toasts.tsx';

const MOST_VALUES = 1000;

type Act = (field: string, value: FieldValue) => unknown;

export function registerValueCommands(): void {
  const workspace = useWorkspace();
  const open = useLog();
  const { log, shown, fields, state, selected } = open;
  const options = (running: Running): Running => ({ ...running, mask: running.mask ?? shown().mask });

  const ofField = (type: FieldInfo['type'] | undefined, next: (field: string) => unknown): Promise<void> =>
    askWhich(
      'field',
      fields()
        .filter((field) => field.type === (type ?? field.type) && field.type !== 'time' && field.name !== 'pattern')
        .map(({ name }) => ({ title: name, run: () => next(name) })),
    );

  const ofValues = (noun: string, field: string, act: Act): Promise<void> =>
    askWhich(noun, async (running) => {
      const query = { filter: shown().filter, by: [field], limit: MOST_VALUES };
      const { groups, groupCount } = await log.group(query, options(running));
      const choices = groups.map(({ values: [value = null], count }): Choice => ({
        title: written(value),
        hint: counted(count, 'record'),
        run: () => act(field, value),
      }));
      if (groupCount > groups.length)
        toast(`These are the commonest of ${formatCount(groupCount)} values. Type a rarer one in the filter.`);
      return choices;
    });

  function ofRecord(act: Act): Promise<void> {
    const record = selected.value()!;
    const values = Object.entries({ ...record.fields, ...(record.level && { level: record.level }) });
    return askWhich(
      'value',
      values.map(([field, value]) => ({ title: `${field}: ${written(value)}`, run: () => act(field, value) })),
    );
  }

  const ofSpread = (field: string): Promise<void> =>
    askWhich(`range of ${field}`, async (running) => {
      const { boundsOf, describeBin, distributionOf, FIGURES, narrowTo } = await import('../fields/spread.ts');
      const { stats, bins } = await distributionOf(log, shown().filter, field, options(running));
      return [
        ...(stats.count === 0 ? [] : FIGURES).map((name) => ({
          title: `From ${name} up`,
          hint: formatNumber(stats[name]!),
          run: () => narrowTo(workspace.view, field, [`>=${stats[name]}`]),
        })),
        ...bins
          .filter(({ count }) => count > 0)
          .map((bin) => ({ title: describeBin(bin), run: () => narrowTo(workspace.view, field, boundsOf(bin)) })),
      ];
    });

  const onRecord = (title: string, icon: Command['icon'], act: Act): Command => ({
    group: 'Record',
    title: `${title} a value of this record…`,
    icon,
    disabled: !selected.value(),
    run: () => ofRecord(act),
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
        run: () => ofField(undefined, (field) => ofValues(`value of ${field}`, field, act)),
      },
      { group, icon, title: `${title} a level…`, run: () => ofValues('level', 'level', act) },
      {
        group,
        icon,
        title: `${title} a file…`,
        disabled: state().files.length < 2,
        run: () => ofValues('file', 'file', act),
      },
    ];
  }

  registerCommands(() => [
    ...filtering('Filter for', Plus, false),
    ...filtering('Filter out', Minus, true),
    {
      group: 'Filter',
      title: 'Filter by a number’s percentile or range…',
      icon: Hash,
      run: () => ofField('number', ofSpread),
    },
    onRecord('Follow', Route, (field, value) => followRequest(workspace, open, { field, id: String(value) })),
    onRecord('Copy', Copy, (_, value) => copyText(String(value), 'the value')),
  ]);
}
