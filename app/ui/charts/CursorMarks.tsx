import { createMemo, type JSX, Show } from 'solid-js';
import { recordAt } from '../../log/records-at.ts';
import { wallClock } from '../../log/time/clock-text.ts';
import { formatValue } from '../../workspace/charts/axes.ts';
import type { Scene } from '../../workspace/charts/scene.ts';
import { createLogQuery } from '../state/open-log.ts';
import { formatCount } from '../widgets/figures.ts';
import type { Cursor } from './cursor.ts';

type Picked = NonNullable<Cursor['picked']>;

const PREVIEW_BYTES = 16_384;
/** Half of the time label's width. */
const LABEL_PX = 44;

/** A point's label, and its value if it has one. */
export function describePoint({ source, row }: Picked): string[] {
  return 'axis' in source && source.axis === 'time'
    ? [source.label]
    : [source.label, formatValue(source.points.values[row]!)];
}

/** The shared cursor's rule and time, and on the chart that is pointed at, what the point is. */
export function CursorMarks(props: { scene: Scene; cursor: Cursor }): JSX.Element {
  const x = (): number => props.scene.x(props.cursor.timeMs);
  const labelX = (): number => Math.min(x(), props.scene.box.right - LABEL_PX / 2);
  return (
    <Show when={props.cursor.timeMs >= props.scene.time.min && props.cursor.timeMs <= props.scene.time.max}>
      <div class="plot-cursor" aria-hidden="true">
        <div class="plot-rule" style={{ translate: `${Math.round(x())}px` }} />
        <span class="plot-time figure" style={{ left: `${labelX()}px` }}>
          {wallClock(props.cursor.timeMs, props.scene.data.zone).time}
        </span>
        <Show when={props.cursor.picked}>{(picked) => <PointTip scene={props.scene} picked={picked()} x={x()} />}</Show>
      </div>
    </Show>
  );
}

function PointTip(props: { scene: Scene; picked: Picked; x: number }): JSX.Element {
  const index = createMemo(() => props.picked.source.points.indexes?.[props.picked.row]);
  const query = createLogQuery((log, _, options) =>
    index() === undefined ? undefined : recordAt(log, index()!, { ...options, maxTextBytes: PREVIEW_BYTES }),
  );

  function y(): number {
    const { source, row } = props.picked;
    if ('axis' in source && source.axis === 'time') return props.scene.box.bottom;
    return props.scene.y(source.points.values[row]!, 'axis' in source ? source.axis === 'right' : source.rightAxis);
  }

  function detail(): string | undefined {
    const [{ source }, record] = [props.picked, query.value()];
    if (!record || record.index !== index()) return undefined;
    const field = 'axis' in source ? source.payload?.replaceAll('`', '') : undefined;
    return field && Object.hasOwn(record.fields, field) ? `${field}: ${record.fields[field]}` : record.message;
  }

  const box = (): Scene['box'] => props.scene.box;
  return (
    <div class="plot-point" style={{ left: `${props.x}px`, top: `${y()}px` }}>
      <div
        class="plot-tip"
        data-before={props.x > (box().left + box().right) / 2}
        data-above={y() > (box().top + box().bottom) / 2}
      >
        <p class="row">
          <span class="grow truncate muted">{describePoint(props.picked)[0]}</span>
          <strong class="figure">{describePoint(props.picked)[1]}</strong>
        </p>
        <Show when={index() !== undefined}>
          <p class="row">
            <span class="faint figure">#{formatCount(index()!)}</span>
            <span class="grow truncate">{detail()}</span>
          </p>
        </Show>
      </div>
    </div>
  );
}
