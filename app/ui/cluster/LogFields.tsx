import { createMemo, createUniqueId, For, type JSX, Show } from 'solid-js';
import type { ClusterAddress } from '../../log/cluster/address.ts';
import { type Client, rest } from '../../log/cluster/client.ts';
import { FITS, readFields, withRoles } from '../../log/cluster/mapping.ts';
import { createQuery } from '../state/query.ts';
import { type Choice, SelectField, TextField } from '../widgets/Field.tsx';

const TYPING_MS = 300;
const ROLES = [
  ['time', 'Time field'],
  ['level', 'Level field'],
  ['message', 'Message field'],
] as const;

interface Props {
  client: Client;
  indices: string[];
  address: ClusterAddress;
  onChange: (change: Partial<ClusterAddress>) => void;
}

/** Which of a connected cluster's records to open, and how to read them. */
export function LogFields(props: Props): JSX.Element {
  const listId = createUniqueId();
  const index = createMemo(() => props.address.index.trim());
  const detected = createQuery(async ({ signal }) => {
    const [{ client }, typed] = [props, index()];
    if (typed === '') return undefined;
    await rest(TYPING_MS, signal);
    return withRoles(await readFields(client, typed, signal), { root: client.root, index: typed });
  });

  function choicesFor(role: keyof typeof FITS): Choice<string>[] {
    const mapping = detected.value();
    const names = [...new Set(mapping?.fields.values())].filter(FITS[role]).map(({ name }) => name);
    const found = [mapping?.[role] ?? []].flat().map(({ name }) => name);
    const label = found.length > 0 ? `${found.join(', ')} (detected)` : 'None detected';
    return [{ value: '', label }, ...names.map((name) => ({ value: name, label: name }))];
  }

  return (
    <>
      <TextField
        mono
        label="Index"
        placeholder="logs-*"
        list={listId}
        // The dialog first takes the focus from the field that has gone.
        ref={(input) => setTimeout(() => input.focus())}
        hint="An index, an alias or a data stream. * and commas name several."
        error={detected.error()}
        value={props.address.index}
        onInput={(typed) => props.onChange({ index: typed })}
      />
      <datalist id={listId}>
        <For each={props.indices}>{(name) => <option value={name} />}</For>
      </datalist>
      <div class="cluster-fields">
        <TextField
          label="From"
          placeholder="the first record"
          hint="An age such as 15m or 7d, or a time."
          value={props.address.since ?? ''}
          onInput={(since) => props.onChange({ since: since.trim() })}
        />
        <TextField
          label="To"
          placeholder="now"
          value={props.address.until ?? ''}
          onInput={(until) => props.onChange({ until: until.trim() })}
        />
      </div>
      <Show when={detected.value()}>
        <div class="cluster-fields">
          <For each={ROLES}>
            {([role, label]) => (
              <SelectField
                label={label}
                value={props.address[role] ?? ''}
                options={choicesFor(role)}
                onChange={(name) => props.onChange({ [role]: name })}
              />
            )}
          </For>
        </div>
      </Show>
    </>
  );
}
