import { createMemo, createSignal, Index, type JSX, Show } from 'solid-js';
import type { FieldValue, LogRecord } from '../../../log/record.ts';
import { showValueMenu } from '../../filter/ValueActions.tsx';
import { FrameLinks } from '../../source/FrameLinks.tsx';
import { Button } from '../../widgets/Button.tsx';
import { formatCount } from '../../widgets/figures.ts';
import { Highlighted } from '../Highlighted.tsx';
import { isDocument } from '../summary.ts';

const FIELDS_AT_A_TIME = 200;
const VALUE_CHARS = 40_000;
/** A longer value is text to read rather than something to filter by. */
const CLICKABLE_CHARS = 500;

/** Text of any length and any number of lines. */
function LongText(props: { text: string; field?: string }): JSX.Element {
  return <FrameLinks field={props.field} text={props.text.slice(0, VALUE_CHARS)} />;
}

export function RawText(props: { record: LogRecord }): JSX.Element {
  return (
    <pre class="detail-text detail-raw">
      <LongText text={props.record.text} />
    </pre>
  );
}

export function Value(props: { field: string; value: FieldValue }): JSX.Element {
  const text = (): string => (props.value === '' ? '""' : String(props.value));
  return (
    <Show
      when={text().length <= CLICKABLE_CHARS && !text().includes('\n')}
      fallback={<LongText field={props.field} text={text()} />}
    >
      <button
        type="button"
        class="detail-value"
        aria-haspopup="menu"
        data-type={props.value === null ? 'null' : typeof props.value}
        onClick={(event) => showValueMenu(event, { field: props.field, value: props.value })}
      >
        <Highlighted field={props.field} text={text()} />
      </button>
    </Show>
  );
}

export function FieldTable(props: { record: LogRecord }): JSX.Element {
  const [limit, setLimit] = createSignal(FIELDS_AT_A_TIME);
  const entries = createMemo(() =>
    Object.entries(props.record.fields).filter(([, value]) => value !== props.record.message),
  );
  /** What follows the first line of a text record, such as a stack trace, when no field or message holds it. */
  const continuation = createMemo(() => {
    const { text, message } = props.record;
    return message.includes('\n') || isDocument(text) ? '' : (/\n.*/s.exec(text)?.[0] ?? '');
  });
  return (
    <>
      <pre class="detail-text detail-message">
        <LongText field="message" text={props.record.message + continuation()} />
      </pre>
      <dl class="detail-fields">
        <Index each={entries().slice(0, limit())}>
          {(entry) => (
            <div>
              <dt>{entry()[0]}</dt>
              <dd>
                <Value field={entry()[0]} value={entry()[1]} />
              </dd>
            </div>
          )}
        </Index>
      </dl>
      <Show when={entries().length > limit()}>
        <Button small onClick={() => setLimit(limit() + FIELDS_AT_A_TIME)}>
          Show more of {formatCount(entries().length)} fields
        </Button>
      </Show>
    </>
  );
}
