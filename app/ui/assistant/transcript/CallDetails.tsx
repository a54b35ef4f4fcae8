import { type JSX, Show } from 'solid-js';
import { describeCall } from '../../../assistant/transcript/entry-words.ts';
import type { CallEntry } from '../../../assistant/transcript/entry.ts';
import { visible } from '../../../assistant/calls/escapes.ts';
import { Dialog, showDialog } from '../../widgets/Dialog.tsx';
import { DataBox, ResultBox } from '../text/DataBox.tsx';

export function CallDetails(props: { call: CallEntry }): JSX.Element {
  return (
    <>
      <DataBox label="Input">{visible(JSON.stringify(props.call.input, null, 2))}</DataBox>
      <Show when={props.call.result}>
        {(result) => <ResultBox label={result().isError ? 'Error' : 'Result'} result={result()} />}
      </Show>
    </>
  );
}

export function showCall(call: CallEntry): Promise<void> {
  const { name, status } = describeCall(call);
  return showDialog((close) => (
    <Dialog title={`${visible(name)}: ${status}`} width={620} onClose={close}>
      <CallDetails call={call} />
    </Dialog>
  ));
}
