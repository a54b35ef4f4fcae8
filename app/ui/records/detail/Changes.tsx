import { For, type JSX, Match, Switch } from 'solid-js';
import type { Filter } from '../../../log/filter/filter.ts';
import type { Log, QueryOptions } from '../../../log/log.ts';
import type { FieldValue, LogRecord } from '../../../log/record.ts';
import { useWorkspace } from '../../state/app.ts';
import { registerCommands } from '../../state/commands.ts';
import { useLog } from '../../state/open-log.ts';
import { createQuery } from '../../state/query.ts';
import { counted, formatCount, formatDuration, formatNumber } from '../../widgets/figures.ts';
import { LoadingState, Notice } from '../../widgets/States.tsx';
import { valueOf } from '../columns.ts';

const TEXT_BYTES = 40_000;
const VALUE_CHARS = 300;

interface Difference {
  field: string;
  was: FieldValue | undefined;
  now: FieldValue | undefined;
}

/** A record's kind is its event, or the pattern of its message when it names none. */
async function lastOfItsKind(log: Log, { index, event }: LogRecord, options: QueryOptions): Promise<LogRecord | null> {
  const itself: Filter = { kind: 'indexes', first: index, last: index };
  const value = event ?? (await log.group({ filter: itself, by: ['pattern'] }, options)).groups[0]?.values[0];
  const filter: Filter = { kind: 'equals', field: event === null ? 'pattern' : 'event', value: String(value) };
  const before = await log.rank({ filter, index }, options);
  return before === 0
    ? null
    : ((await log.page({ filter, offset: before - 1, limit: 1, maxTextBytes: TEXT_BYTES }, options)).records[0] ??
        null);
}

function compare(earlier: LogRecord, record: LogRecord): { changed: Difference[]; sameCount: number } {
  const names = new Set([...Object.keys(record.fields), ...Object.keys(earlier.fields)]);
  const all = [...names].map((field) => ({ field, was: valueOf(earlier, field), now: valueOf(record, field) }));
  if (!all.some(({ now }) => now === record.message))
    all.unshift({ field: 'message', was: earlier.message, now: record.message });
  const changed = all.filter(({ was, now }) => !Object.is(was, now));
  return { changed, sameCount: all.length - changed.length };
}

const written = (value: FieldValue | undefined): string =>
  value === undefined
    ? 'absent'
    : String(value).length > VALUE_CHARS
      ? `${String(value).slice(0, VALUE_CHARS)}…`
      : String(value);

export function Changes(props: { record: LogRecord }): JSX.Element {
  const { view } = useWorkspace();
  const { log } = useLog();
  const last = createQuery((running) => lastOfItsKind(log, props.record, running));
  const kind = (): string =>
    props.record.event === null ? 'with this pattern' : `with the event ${props.record.event}`;
  const goBack = (): Promise<void> => view.show({ selected: last.value()!.index });
  registerCommands(() => [
    {
      group: 'Record',
      title: 'Go to the last record of its kind',
      disabled: last.pending() || !last.value(),
      run: goBack,
    },
  ]);
  return (
    <Switch fallback={<p class="muted">This is the first record {kind()}.</p>}>
      <Match when={last.error()}>{(error) => <Notice tone="danger">{error()}</Notice>}</Match>
      <Match when={last.pending()}>
        <LoadingState text="Finding the last record of this kind" share={last.progress()} />
      </Match>
      <Match when={last.value()} keyed>
        {(earlier) => {
          const { changed, sameCount } = compare(earlier, props.record);
          const gapMs = (props.record.timeMs ?? NaN) - (earlier.timeMs ?? NaN);
          return (
            <>
              <p class="muted">
                Since{' '}
                <button type="button" class="link figure" onClick={() => void goBack()}>
                  #{formatCount(earlier.index)}
                </button>
                , the last record {kind()}
                {gapMs >= 0 && `, ${formatDuration(gapMs)} earlier`}: {counted(changed.length, 'field')} changed and{' '}
                {formatCount(sameCount)} did not.
              </p>
              <dl class="detail-fields detail-changes">
                <For each={changed}>
                  {({ field, was, now }) => (
                    <div>
                      <dt>{field}</dt>
                      <dd>
                        <del>{written(was)}</del> → <ins>{written(now)}</ins>
                        {typeof was === 'number' && typeof now === 'number' && (
                          <span class="faint">
                            {' '}
                            ({now > was ? '+' : ''}
                            {formatNumber(now - was)})
                          </span>
                        )}
                      </dd>
                    </div>
                  )}
                </For>
              </dl>
            </>
          );
        }}
      </Match>
    </Switch>
  );
}
