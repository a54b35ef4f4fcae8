import type { FieldInfo } from '../../log/log.ts';
import type { FieldValue } from '../../log/record.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { boundsOf, describeBin, distributionOf, FIGURES, narrowTo } from '../fields/spread.ts';
import { written } from '../fields/value-text.ts';
import { askWhich, type Choice } from '../shell/Palette.tsx';
import type { OpenLog } from '../state/open-log.ts';
import type { Running } from '../state/query.ts';
import { counted, formatCount, formatNumber } from '../widgets/figures.ts';
import { toast } from '../widgets/Toasts.tsx';

const MOST_VALUES = 1000;

export type Act = (field: string, value: FieldValue) => unknown;

/** Each asks which value is meant, and acts on it. */
export interface Pickers {
  ofRecord(act: Act): Promise<void>;
  ofField(field: string, act: Act): Promise<void>;
  ofAnyField(act: Act): Promise<void>;
  narrowByNumber(): Promise<void>;
}

export function valuePickers(workspace: Workspace, { log, shown, fields, selected }: OpenLog): Pickers {
  const options = (running: Running): Running => ({ ...running, mask: running.mask ?? shown().mask });

  const whichField = (type: FieldInfo['type'] | undefined, next: (field: string) => unknown): Promise<void> =>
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

  return {
    ofRecord,
    ofField: (field, act) => ofValues(field, field, act),
    ofAnyField: (act) => whichField(undefined, (field) => ofValues(`value of ${field}`, field, act)),
    narrowByNumber: () => whichField('number', ofSpread),
  };
}
