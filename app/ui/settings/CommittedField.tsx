import { createSignal, type JSX, onCleanup } from 'solid-js';
import { describeFailure } from '../../../protocol/failure.ts';
import { TextField } from '../widgets/Field.tsx';

interface CommittedFieldProps {
  label: string;
  hint?: string;
  placeholder?: string;
  disabled?: boolean;
  value: string;
  /** Gets the trimmed text. What it throws shows under the field. */
  onCommit: (text: string) => unknown;
}

/** A setting that applies when the user has finished typing it: on Enter, on leaving the field, or on closing. */
export function CommittedField(props: CommittedFieldProps): JSX.Element {
  const [error, setError] = createSignal<string>();

  let typed: string | undefined;

  async function commit(): Promise<void> {
    const text = typed;
    typed = undefined;
    if (text === undefined) return;
    try {
      await props.onCommit(text.trim());
      setError();
    } catch (failure) {
      setError(`${describeFailure(failure).message} It was not saved.`);
    }
  }

  // Firefox fires no `change` on a field that is removed, as by a click on another section.
  onCleanup(() => void commit());

  return (
    <TextField
      label={props.label}
      hint={props.hint}
      placeholder={props.placeholder}
      disabled={props.disabled}
      value={props.value}
      error={error()}
      onInput={(text) => (typed = text)}
      onChange={() => void commit()}
      on:keydown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
    />
  );
}

/** Reads `5`, `$0.50` or `0,5`. */
export function parseUsd(text: string): number {
  const [, amount] = /^\$?\s*(\d+(?:\.\d*|,\d{1,2})?|\.\d+)\s*\$?$/.exec(text) ?? [];
  if (amount === undefined) throw new Error('Write an amount in dollars, such as 2.50.');
  return Number(amount.replace(',', '.'));
}

export function UsdField(props: {
  label: string;
  hint?: string;
  usd: number;
  onCommit: (usd: number) => unknown;
}): JSX.Element {
  return (
    <CommittedField
      label={props.label}
      hint={props.hint}
      value={String(props.usd)}
      onCommit={(text) => props.onCommit(parseUsd(text))}
    />
  );
}

interface PricesProps {
  inputUsd: number;
  outputUsd: number;
  onInput: (usd: number) => unknown;
  onOutput: (usd: number) => unknown;
}

/** The API reports no prices, so costs are estimated from these. */
export function Prices(props: PricesProps): JSX.Element {
  const hint = 'Dollars a million tokens of this model.';
  return (
    <div class="field-pair">
      <UsdField label="Input price" hint={hint} usd={props.inputUsd} onCommit={props.onInput} />
      <UsdField label="Output price" hint={hint} usd={props.outputUsd} onCommit={props.onOutput} />
    </div>
  );
}
