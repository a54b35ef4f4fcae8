import { For, type JSX } from 'solid-js';
import { useLog } from '../state/open-log.ts';
import { shownCaveats } from './caveats.ts';
import './caveats.css';

export function CaveatList(): JSX.Element {
  const { state } = useLog();
  const caveats = (): string[] => shownCaveats().filter((caveat) => !state().notices.includes(caveat));
  return (
    <ul
      class="caveats"
      aria-label="About these results"
      aria-live="polite"
      tabindex={caveats().length > 0 ? 0 : undefined}
    >
      <For each={caveats()}>
        {(caveat) => {
          const [, kind = 'Note', text = caveat] = /^(Approximate|Partial): (.*)/s.exec(caveat) ?? [];
          return (
            <li data-kind={kind}>
              <strong>{kind}:</strong> {text}
            </li>
          );
        }}
      </For>
    </ul>
  );
}
