import * as z from 'zod';
import { allOf } from '../../log/filter/filter.ts';
import { recordAt } from '../../log/records-at.ts';
import { type Scope, WHOLE_LOG } from '../../workspace/scope.ts';
import { anchoredAt, anchorShape, shownBy } from '../inputs.ts';
import { describeScope, shortened } from '../outputs.ts';
import { addressOf } from '../record-address.ts';
import { defineVerb } from '../verb.ts';

export const goto = defineVerb({
  name: 'goto',
  description: 'Select a record and scroll the user to it. Give recordIndex, byteOffset or at.',
  input: z.strictObject({ ...anchorShape, reveal: z.boolean().optional().describe('Relax a filter that hides it') }),
  effect: () => 'view',
  async run(input, context) {
    const { logs, view } = context.workspace;
    const { log } = logs.require();
    const index = await anchoredAt(input, context);
    const record = await recordAt(log, index, context.query);
    const found = {
      recordIndex: index,
      ...addressOf(record),
      time: record.time,
      message: shortened(record.message, 200),
    };

    async function shows(scope: Scope): Promise<boolean> {
      const filter = allOf({ kind: 'indexes', first: index, last: index }, await shownBy(scope, context));
      return (await log.count({ filter }, context.query)) > 0;
    }

    const { scope } = view.current.get();
    const visible = await shows(scope);
    if (visible || !input.reveal) {
      await view.show({ selected: index, tab: 'records' });
      return visible ? found : { ...found, visible, note: 'The filter hides it. Call again with reveal: true.' };
    }
    const anyTime = { ...scope, from: null, to: null };
    const onlyTime = { ...WHOLE_LOG, from: scope.from, to: scope.to };
    const relaxed = (await shows(anyTime)) ? anyTime : (await shows(onlyTime)) ? onlyTime : WHOLE_LOG;
    await view.show({ scope: relaxed, selected: index, tab: 'records' });
    return { ...found, revealed: true, filter: describeScope(relaxed) };
  },
});
