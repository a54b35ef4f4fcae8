import type { Link } from '../../link/link.ts';
import { relayFetch } from '../../link/relay.ts';
import { analystSettingsSchema, dailyUsageSchema } from '../../review/analyst-settings.ts';
import type { Analyst } from '../../review/analyst.ts';
import type { Route } from '../../review/anthropic.ts';
import type { Store } from '../../store/store.ts';
import { openStoredValue } from '../../store/stored-value.ts';
import type { Assistant } from '../assistant.ts';

export function routeToApi(link: Link, purpose: 'review' | 'assistant'): Route {
  return { fetch: relayFetch(link, purpose), baseURL: 'https://api.anthropic.com' };
}

export interface Verdicts extends Pick<Assistant, 'verdictSettings' | 'verdictUsage'> {
  /** Undefined while Claude's verdict is off, or the administrator forbids it. */
  loadAnalyst(this: void): Promise<Analyst | undefined>;
}

export async function openVerdicts(link: Link, store: Store): Promise<Verdicts> {
  const [settings, usage] = await Promise.all([
    openStoredValue(store, 'verdict', analystSettingsSchema),
    openStoredValue(store, 'verdict usage', dailyUsageSchema),
  ]);
  let analyst: Analyst | undefined;
  return {
    verdictSettings: settings,
    verdictUsage: usage.value,
    async loadAnalyst() {
      const state = link.state.get();
      const allowed = state.status === 'connected' && state.helper.policy.remoteReview;
      if (!allowed || !settings.value.get().enabled) return undefined;
      const { createAnalyst } = await import('../../review/analyst.ts');
      return (analyst ??= createAnalyst({
        ...routeToApi(link, 'review'),
        settings: () => settings.value.get(),
        usage: { get: () => usage.value.get(), set: (used) => usage.update(used) },
      }));
    },
  };
}
