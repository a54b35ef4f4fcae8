import Shield from 'lucide-solid/icons/shield-exclamation-point';
import { For, type JSX, Show } from 'solid-js';
import { visible } from '../../../assistant/escapes.ts';
import type { Risk } from '../../../assistant/entry.ts';
import { isFlagged } from '../../../review/finding.ts';
import './text.css';

/** What the review found, with its evidence. */
export function RiskNote(props: { risk: Risk }): JSX.Element {
  return (
    <div class="risk" data-tone={isFlagged(props.risk.level) ? 'danger' : 'warning'}>
      <strong>
        <Shield />
        Risk review: {props.risk.level}
      </strong>
      <For each={props.risk.findings}>
        {({ reason, evidence }) => (
          <p>
            {visible(reason)}
            <code>{visible(evidence)}</code>
          </p>
        )}
      </For>
      <Show when={props.risk.opinion}>{(opinion) => <p>{visible(opinion())}</p>}</Show>
    </div>
  );
}
