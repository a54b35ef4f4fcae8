import Flag from 'lucide-solid/icons/flag';
import ShieldAlert from 'lucide-solid/icons/shield-exclamation-point';
import { createMemo, For, type JSX, Show } from 'solid-js';
import type { Level, LogRecord } from '../../log/record.ts';
import { showValueMenu } from '../filter/ValueActions.tsx';
import { useLog } from '../state/open-log.ts';
import { recordClock } from '../../log/time/clock-text.ts';
import { counted, formatBytes, formatDuration } from '../widgets/figures.ts';
import { fileColour, valueOf } from './columns.ts';
import { Highlighted } from './Highlighted.tsx';
import type { RowLayout } from './row-layout.ts';
import { summarise } from './summary.ts';

const CELL_CHARS = 120;
const LONG_GAP_MS = 1000;

export function LevelText(props: { level: Level | null }): JSX.Element {
  return (
    <span class="level" data-level={props.level ?? 'none'}>
      {props.level}
    </span>
  );
}

/** The cells of one record's row. `before` is the record above it. */
export function RecordCells(props: { record: LogRecord; before?: LogRecord; layout: RowLayout }): JSX.Element {
  const { zone, state } = useLog();
  const clock = createMemo(() => recordClock(props.record, zone));
  const summary = createMemo(() => summarise(props.record, props.layout.columns(), props.layout.constantFields()));
  const gapMs = (): number => (props.record.timeMs ?? NaN) - (props.before?.timeMs ?? NaN);
  const colourOf = (field: string): string | undefined =>
    field === 'file' ? fileColour(state().files.findIndex(({ name }) => name === props.record.file)) : undefined;

  return (
    <>
      <span role="gridcell" class="record-gutter">
        <Show when={props.layout.flagged().has(props.record.index)}>
          <Flag role="img" aria-label="Flagged" />
        </Show>
      </span>
      <Show when={props.layout.hasTimes()}>
        <span role="gridcell" class="record-time">
          <Show when={props.layout.hasYears()}>
            <span class="when-wide">{clock()?.date.slice(0, 5)}</span>
          </Show>
          {props.layout.hasDates() && clock() && `${clock()!.date.slice(5)} `}
          {clock()?.time}
        </span>
      </Show>
      <Show when={props.layout.hasGaps()}>
        <span role="gridcell" class="record-gap" data-long={gapMs() >= LONG_GAP_MS}>
          {Number.isNaN(gapMs()) ? '' : `${gapMs() < 0 ? '' : '+'}${formatDuration(gapMs())}`}
        </span>
      </Show>
      <Show when={props.layout.hasLevels()}>
        <span role="gridcell">
          <span
            class="record-value"
            onClick={(event) => showValueMenu(event, { field: 'level', value: props.record.level })}
          >
            <LevelText level={props.record.level} />
          </span>
        </span>
      </Show>
      <For each={props.layout.columns()}>
        {(field) => (
          <span role="gridcell" class="record-column" style={{ color: colourOf(field) }}>
            <span
              class="record-value"
              onClick={(event) => showValueMenu(event, { field, value: valueOf(props.record, field) ?? null })}
            >
              <Highlighted field={field} text={String(valueOf(props.record, field) ?? '').slice(0, CELL_CHARS)} />
            </span>
          </span>
        )}
      </For>
      <span role="gridcell" class="record-message">
        <Show when={props.layout.injections().get(props.record.index)}>
          {(marks) => <InjectionBadge marks={marks()} />}
        </Show>
        <span class="truncate">
          <Highlighted field="message" text={summary().message} />
          <span class="record-rest">
            <Highlighted text={summary().rest} />
          </span>
        </span>
        <Show when={summary().moreLines > 0 && !props.record.clippedBytes}>
          <span class="badge">+{counted(summary().moreLines, 'line')}</span>
        </Show>
        <Show when={props.record.clippedBytes}>{(bytes) => <span class="badge">+{formatBytes(bytes())}</span>}</Show>
      </span>
    </>
  );
}

export function InjectionBadge(props: { marks: string[] }): JSX.Element {
  return (
    <span
      class="badge"
      data-tone="warning"
      data-tip={`This text reads like an instruction to a model: ${props.marks.join(', ')}. The assistant was told to treat it as data.`}
    >
      <ShieldAlert />
      possible injection
    </span>
  );
}
