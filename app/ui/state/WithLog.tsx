import { type JSX, Show } from 'solid-js';
import { OpenLogContext, useCurrentLog } from './open-log.ts';

/** Builds its children afresh for each log that is opened, and lets them call `useLog`. */
export function WithLog(props: { fallback?: JSX.Element; children: JSX.Element }): JSX.Element {
  const current = useCurrentLog();
  return (
    <Show when={current()} keyed fallback={props.fallback}>
      {(open) => <OpenLogContext.Provider value={open}>{props.children}</OpenLogContext.Provider>}
    </Show>
  );
}
