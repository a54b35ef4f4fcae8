import { type Remote, wrap } from 'comlink';
import { For, type JSX, Show } from 'solid-js';
import type { Query } from '../state/query.ts';
import { formatCount } from '../widgets/figures.ts';
import type { Preview, Previews } from './preview-worker.ts';
import './reading.css';

const TYPING_PAUSE_MS = 120;
const DEADLINE_MS = 5000;
const ROWS_SHOWN = 40;
const CELL_CHARS = 160;

/** Tries the user's expression in a worker of its own, since it may never end. */
export async function inPreviewWorker(
  signal: AbortSignal,
  ask: (previews: Remote<Previews>) => Promise<Preview>,
): Promise<Preview> {
  await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
  signal.throwIfAborted();
  const worker = new Worker(new URL('./preview-worker.ts', import.meta.url), { type: 'module' });
  const ended = new Promise<never>((_, reject) => {
    const tooSlow = new Error('This expression takes too long. Avoid a repeat inside a repeat, such as (a+)+.');
    AbortSignal.any([signal, AbortSignal.timeout(DEADLINE_MS)]).addEventListener('abort', () => reject(tooSlow));
  });
  return Promise.race([ask(wrap<Previews>(worker)), ended]).finally(() => worker.terminate());
}

interface PreviewTableProps {
  preview: Query<Preview | undefined>;
  /** Shown until there is a preview. */
  samples: string[];
  /** What was tried, in the plural. */
  unit: string;
  fittingFirst?: boolean;
}

export function PreviewTable(props: PreviewTableProps): JSX.Element {
  const names = (): string[] => props.preview.value()?.names ?? [];
  const rows = (): Preview['rows'] =>
    props.preview.value()?.rows ?? props.samples.map((text) => ({ text, values: null }));
  const fitting = (): Preview['rows'] => rows().filter(({ values }) => values);
  return (
    <div class="field">
      <p class="field-note" role="status">
        {props.preview.value()
          ? `It fits ${formatCount(fitting().length)} of these ${formatCount(rows().length)} ${props.unit}.`
          : `Some of the log’s ${props.unit}:`}
      </p>
      <div class="reading-preview" tabindex="0" role="group" aria-label="Preview">
        <table class="reading-table mono">
          <Show when={names().length > 0}>
            <thead>
              <tr>
                <For each={names()}>{(name) => <th>{name}</th>}</For>
              </tr>
            </thead>
          </Show>
          <tbody>
            <For each={(props.fittingFirst && fitting().length > 0 ? fitting() : rows()).slice(0, ROWS_SHOWN)}>
              {({ text, values }) => (
                <tr>
                  <For
                    each={values}
                    fallback={
                      <td class="faint" colspan={Math.max(1, names().length)}>
                        {text.slice(0, CELL_CHARS)}
                      </td>
                    }
                  >
                    {(value) => <td>{String(value ?? '').slice(0, CELL_CHARS)}</td>}
                  </For>
                </tr>
              )}
            </For>
          </tbody>
        </table>
      </div>
    </div>
  );
}
