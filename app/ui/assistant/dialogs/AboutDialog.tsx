import { For, Show } from 'solid-js';
import type { Assistant } from '../../../assistant/assistant.ts';
import { Dialog, showDialog } from '../../widgets/Dialog.tsx';
import './dialogs.css';

export function openAbout(assistant: Assistant): Promise<void> {
  const decisions = assistant.decisions();
  return showDialog((close) => (
    <Dialog title="About this session" width={560} onClose={close}>
      <For each={assistant.header.get().about}>{(paragraph) => <p>{paragraph}</p>}</For>
      <Show when={decisions.length > 0}>
        <table class="decisions" tabindex="0">
          <caption>Decisions</caption>
          <thead>
            <tr>
              <For each={['Turn', 'Tool', 'Decision', 'By']}>{(heading) => <th>{heading}</th>}</For>
            </tr>
          </thead>
          <tbody>
            <For each={decisions}>
              {({ turn, tool, decision, who }) => (
                <tr>
                  <For each={[turn, tool, decision, who]}>{(cell) => <td>{cell}</td>}</For>
                </tr>
              )}
            </For>
          </tbody>
        </table>
      </Show>
    </Dialog>
  ));
}
