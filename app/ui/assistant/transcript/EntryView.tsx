import { For, type JSX, Match, Show, Switch } from 'solid-js';
import { describeEnd } from '../../../assistant/transcript/entry-words.ts';
import type { Entry, EntryOf } from '../../../assistant/transcript/entry.ts';
import { Message } from '../text/Message.tsx';
import { Answer } from './Answer.tsx';
import { CallLine } from './CallLine.tsx';

const NOTE_TONES = { info: undefined, warning: 'warning', error: 'danger' };

export function EntryView(props: { entry: Entry }): JSX.Element {
  const as = <Kind extends Entry['kind']>(kind: Kind): EntryOf<Kind> | false =>
    props.entry.kind === kind && (props.entry as EntryOf<Kind>);
  const isSubagent = (): boolean => 'subagent' in props.entry && props.entry.subagent;
  return (
    <div class="entry" data-kind={props.entry.kind} data-subagent={isSubagent()}>
      <Show when={isSubagent()}>
        <span class="entry-subagent eyebrow">Subagent</span>
      </Show>
      <Switch>
        <Match when={as('user')}>{(entry) => <UserTurn entry={entry()} />}</Match>
        <Match when={as('call')}>{(entry) => <CallLine call={entry()} />}</Match>
        <Match when={as('answer')}>
          {(entry) => (
            <>
              <Answer text={entry().text} entryId={entry().id} />
              <Show when={entry().cutOff}>
                <p class="entry-end">The answer was cut off here.</p>
              </Show>
            </>
          )}
        </Match>
        <Match when={as('note')}>
          {(entry) => (
            <p class="entry-note verbatim" data-tone={NOTE_TONES[entry().tone]}>
              <Message text={entry().text} />
            </p>
          )}
        </Match>
        <Match when={as('end')}>{(entry) => <p class="entry-end">{describeEnd(entry())}</p>}</Match>
      </Switch>
    </div>
  );
}

function UserTurn(props: { entry: EntryOf<'user'> }): JSX.Element {
  return (
    <div class="entry-question">
      <span class="visually-hidden">You:</span>
      <p class="verbatim">{props.entry.text}</p>
      <Show when={props.entry.attachments.length > 0}>
        <ul class="attachments">
          <For each={props.entry.attachments}>
            {({ label }) => (
              <li>
                <span class="truncate">{label}</span>
              </li>
            )}
          </For>
        </ul>
      </Show>
    </div>
  );
}
