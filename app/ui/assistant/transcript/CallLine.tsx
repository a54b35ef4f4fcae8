import Ban from 'lucide-solid/icons/ban';
import Check from 'lucide-solid/icons/check';
import Eye from 'lucide-solid/icons/eye';
import Hand from 'lucide-solid/icons/hand';
import Undo from 'lucide-solid/icons/undo-2';
import X from 'lucide-solid/icons/x';
import { createMemo, createSignal, type JSX, Show } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { visible } from '../../../assistant/calls/escapes.ts';
import { describeCall, isDenial } from '../../../assistant/transcript/entry-words.ts';
import type { CallEntry } from '../../../assistant/transcript/entry.ts';
import { type Icon, IconButton } from '../../widgets/Button.tsx';
import { Spinner } from '../../widgets/States.tsx';
import { RiskNote } from '../text/RiskNote.tsx';
import { useAssistant } from '../use-assistant.ts';
import { CallDetails } from './CallDetails.tsx';

type Look = { icon: Icon; tone?: string };

const DENIED: Look = { icon: Ban, tone: 'danger' };
const LOOKS: Record<CallEntry['state'], Look> = {
  running: { icon: Spinner },
  waiting: { icon: Hand, tone: 'warning' },
  done: { icon: Check, tone: 'success' },
  failed: { icon: X, tone: 'danger' },
};

export function CallLine(props: { call: CallEntry }): JSX.Element {
  const assistant = useAssistant();
  const [isOpen, setOpen] = createSignal(false);
  const words = createMemo(() => describeCall(props.call));
  const look = (): Look => (props.call.decision && isDenial(props.call.decision) ? DENIED : LOOKS[props.call.state]);
  // The icon says all there is to say of a call that simply ran.
  const isPlain = (): boolean => words().status === 'done' || words().status === 'running';
  // While the call waits, its dialog says the same.
  const risk = (): CallEntry['risk'] =>
    props.call.risk?.level === 'low' || props.call.state === 'waiting' ? undefined : props.call.risk;

  return (
    <div class="call">
      <div class="call-line" data-tone={look().tone}>
        <button type="button" aria-expanded={isOpen()} onClick={() => setOpen(!isOpen())}>
          <Dynamic component={look().icon} />
          <span class="call-name truncate">{visible(words().name)}</span>{' '}
          <span class="grow truncate faint">{visible(words().input)}</span>{' '}
          <span class={isPlain() ? 'visually-hidden' : 'call-status'}>{words().status}</span>
        </button>
        <Show when={props.call.change}>
          <IconButton small icon={Undo} label="Undo" onClick={() => void assistant.undo(props.call)} />
          <IconButton small icon={Eye} label="Show again" onClick={() => void assistant.showAgain(props.call)} />
        </Show>
      </div>
      <Show when={words().note}>{(note) => <p class="call-more faint">{note()}</p>}</Show>
      <Show when={props.call.marks?.length}>
        <p class="call-more call-marks">
          Text in this result reads like an instruction to a model: {props.call.marks?.join('; ')}.
        </p>
      </Show>
      <Show when={risk()}>
        {(found) => (
          <div class="call-more">
            <RiskNote risk={found()} />
          </div>
        )}
      </Show>
      <Show when={isOpen()}>
        <div class="call-more">
          <CallDetails call={props.call} />
        </div>
      </Show>
    </div>
  );
}
