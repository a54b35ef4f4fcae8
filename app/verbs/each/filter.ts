import { EVERYTHING } from '../../log/filter/filter.ts';
import { scopeInput, shownBy, toScope } from '../inputs.ts';
import { describeScope } from '../outputs.ts';
import { defineVerb } from '../verb.ts';

export const filter = defineVerb({
  name: 'filter',
  description: `Narrow what the user sees. A part left out is kept; null clears it. Queries ignore this filter.
where: timeout, "two words" (text, any case); /5\\d\\d/; level:error, path:/api/*, user:* (equals, wildcard, exists); latency_ms>200, level>=warn, time>=2026-03-01T10:00; a b, a OR b, -a, (a OR b) c.
from, to: inclusive; ISO time or epoch ms. dimensions: events, ORed. text: substring.`,
  input: scopeInput,
  effect: () => 'view',
  async run(input, context) {
    const { logs, view } = context.workspace;
    const opened = logs.require();
    const given = Object.entries(input).filter(([, value]) => value !== undefined);
    const scope = await toScope({ ...view.current.get().scope, ...Object.fromEntries(given) }, opened);
    const showing = await opened.log.count({ filter: await shownBy(scope, context) }, context.query);
    await view.show({ scope });
    return {
      filter: describeScope(scope),
      showing,
      total: await opened.log.count({ filter: EVERYTHING }, context.query),
      note:
        showing === 0 ? 'The user now sees no records. Loosen the filter, or clear its parts with null.' : undefined,
    };
  },
});
