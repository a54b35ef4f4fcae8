import type fc from 'fast-check';
import { vi } from 'vitest';

/** Each property runs as written, then from random seeds for INQUEST_FUZZ_SECONDS of this process's CPU time. */
vi.mock('fast-check', async (original) => {
  const real = (await original<{ default: typeof fc }>()).default;
  const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
  const budget = Number(process.env.INQUEST_FUZZ_SECONDS ?? 60);

  function assert(property: fc.IRawProperty<unknown>, parameters: fc.Parameters<unknown> = {}) {
    // A property whose work is in other processes ends by the clock instead.
    const [endSeconds, endMs] = [cpuSeconds() + budget, Date.now() + 10_000 * budget];
    function* runs() {
      yield parameters;
      while (cpuSeconds() < endSeconds && Date.now() < endMs)
        yield { ...parameters, seed: Math.floor(Math.random() * 2 ** 31) };
    }
    async function inTurn() {
      for (const run of runs()) await real.assert(property, run);
    }
    if (property.isAsync()) return inTurn();
    for (const run of runs()) void real.assert(property, run);
    return undefined;
  }
  return { default: { ...real, assert } };
});
