import Shield from 'lucide-solid/icons/shield-exclamation-point';
import { For, type JSX, Show } from 'solid-js';
import { visible } from '../../../assistant/calls/escapes.ts';
import type { Risk } from '../../../assistant/transcript/entry.ts';
import { isFlagged } from '../../../review/finding.ts';
import './text.css';

/** What the review found, with its evidence, unless the `heading` above it quotes just that. */
export function RiskNote(props: { risk: Risk; heading?: string }): JSX.Element {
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
            <Show when={!props.heading?.includes(`“${evidence}”`)}>
              <code>{visible(evidence)}</code>
            </Show>
          </p>
        )}
      </For>
      <Show when={props.risk.opinion}>{(opinion) => <p>{visible(opinion())}</p>}</Show>
    </div>
  );
}
