import { For, type JSX } from 'solid-js';
import { useLog } from '../state/open-log.ts';
import { shownCaveats } from './caveats.ts';
import './caveats.css';

export function CaveatList(): JSX.Element {
  const { state } = useLog();
  return (
    <ul class="caveats" aria-label="About these results" aria-live="polite">
      <For each={shownCaveats().filter((caveat) => !state().notices.includes(caveat))}>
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
