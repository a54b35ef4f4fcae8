import X from 'lucide-solid/icons/x';
import { type JSX, Show } from 'solid-js';
import { useAtom } from '../state/use-atom.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { Notice } from '../widgets/States.tsx';
import { Message } from './text/Message.tsx';
import { useAssistant } from './use-assistant.ts';

/** What stands between the user and their next question. */
export function Notices(): JSX.Element {
  const assistant = useAssistant();
  const status = useAtom(assistant.status);
  const header = useAtom(assistant.header);
  return (
    <>
      <Show when={status().elsewhere}>
        {(elsewhere) => (
          <Notice
            actions={
              <Show when={elsewhere().canTakeOver}>
                <Button small onClick={() => void assistant.takeOver()}>
                  Move it here
                </Button>
              </Show>
            }
          >
            {elsewhere().text}
          </Notice>
        )}
      </Show>
      <Show when={header().rateLimit}>{(text) => <Notice tone="warning">{text()}</Notice>}</Show>
      <Refusal />
    </>
  );
}

/** Why the latest action did nothing. */
export function Refusal(): JSX.Element {
  const assistant = useAssistant();
  const notice = useAtom(assistant.notice);
  return (
    <Show when={notice()}>
      <Notice
        tone="warning"
        actions={<IconButton small icon={X} label="Dismiss" onClick={() => assistant.dismissNotice()} />}
      >
        <Message text={notice() ?? ''} />
      </Notice>
    </Show>
  );
}
