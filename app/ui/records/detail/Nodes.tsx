import { createMemo, For, type JSX, Show } from 'solid-js';
import { readAuditRecord } from '../../../log/formats/fluxtion/audit-record.ts';
import { fieldName } from '../../../log/formats/fluxtion/node-entry.ts';
import type { LogRecord } from '../../../log/record.ts';
import { valueOf } from '../columns.ts';
import { Highlighted } from '../Highlighted.tsx';
import { Value } from './RecordContents.tsx';

/** The nodes of a Fluxtion event cycle, in the order in which they ran. */
export function Nodes(props: { record: LogRecord }): JSX.Element {
  const audit = createMemo(() => readAuditRecord(props.record.text));
  const none = (): string =>
    audit().withheld
      ? 'The node logs of this broken record are withheld. Raw shows its text.'
      : 'No node logged anything in this cycle.';
  return (
    <>
      <pre class="detail-text detail-message">
        <Highlighted text={audit().eventToString ?? audit().event ?? ''} />
      </pre>
      <Show when={audit().nodes.length > 0} fallback={<p class="muted">{none()}</p>}>
        <ol class="detail-nodes" aria-label="Nodes in the order in which they ran">
          <For each={audit().nodes}>
            {(node) => (
              <li data-spot={`detail:node:${node.id}`}>
                <strong>{node.id}</strong>
                <span>
                  <For each={node.values}>
                    {(entry) => (
                      <span>
                        <span class="faint">{entry.key} </span>
                        {/* A filter sees only the last value of a repeated key, so an earlier one offers none. */}
                        <Show
                          when={String(entry.value) === String(valueOf(props.record, fieldName(node, entry)))}
                          fallback={String(entry.value ?? '')}
                        >
                          <Show when={entry.value !== undefined}>
                            <Value
                              field={fieldName(node, entry)}
                              value={valueOf(props.record, fieldName(node, entry)) ?? null}
                            />
                          </Show>
                        </Show>
                      </span>
                    )}
                  </For>
                  <span class="faint">{node.trace.map(({ value }) => String(value)).join(' · ')}</span>
                </span>
              </li>
            )}
          </For>
        </ol>
      </Show>
    </>
  );
}
