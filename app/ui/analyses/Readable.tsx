import { For, type JSX, Show } from 'solid-js';
import { formatCount } from '../widgets/figures.ts';

const MOST_ROWS = 100;
const MOST_COLUMNS = 24;
const MOST_CHARS = 2000;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const entriesOf = (object: object): [string, unknown][] =>
  Object.entries(object).filter(([, value]) => value !== undefined);

function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join(', ') || 'none';
  if (isObject(value))
    return entriesOf(value)
      .map(([key, each]) => `${key}: ${inWords(each)}`)
      .join(' · ');
  return String(value);
}

function briefly(value: unknown): string {
  const text = inWords(value);
  return text.length > MOST_CHARS ? `${text.slice(0, MOST_CHARS)}…` : text;
}

/** A verb's input or result, with a line for each name and a table for each list of rows. */
export function Readable({ of }: { of: object }): JSX.Element {
  return (
    <dl class="readable">
      <For each={entriesOf(of)}>
        {([name, value]) => (
          <>
            <dt>{name}</dt>
            <dd>
              {Array.isArray(value) && value.length > 0 && value.every(isObject) ? (
                <Rows rows={value} />
              ) : (
                briefly(value)
              )}
            </dd>
          </>
        )}
      </For>
    </dl>
  );
}

function Rows({ rows }: { rows: Record<string, unknown>[] }): JSX.Element {
  const shown = rows.slice(0, MOST_ROWS).map((row) => new Map(entriesOf(row)));
  const names = [...new Set(shown.flatMap((row) => [...row.keys()]))];
  const columns = names.slice(0, MOST_COLUMNS);
  return (
    <>
      <table>
        <thead>
          <tr>
            <For each={columns}>{(name) => <th scope="col">{name}</th>}</For>
          </tr>
        </thead>
        <tbody>
          <For each={shown}>
            {(row) => (
              <tr>
                <For each={columns}>{(name) => <td>{briefly(row.get(name) ?? '')}</td>}</For>
              </tr>
            )}
          </For>
        </tbody>
      </table>
      <Show when={rows.length > MOST_ROWS || names.length > MOST_COLUMNS}>
        <p class="field-note">
          This is part of {formatCount(rows.length)} rows. <code>inquest run</code> prints all of it.
        </p>
      </Show>
    </>
  );
}
