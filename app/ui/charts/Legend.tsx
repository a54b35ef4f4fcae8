import { Index, type JSX, Show } from 'solid-js';
import type { TimeRange } from '../../log/time/buckets.ts';
import { formatValue } from '../../workspace/charts/axes.ts';
import type { ChartData } from '../../workspace/charts/load.ts';
import { countBefore, extremes } from '../../workspace/charts/points.ts';
import { valueAt } from '../../workspace/charts/scene.ts';
import { type Key, keysOf } from '../../workspace/charts/shapes.ts';
import { formatCount } from '../widgets/figures.ts';
import type { Cursor } from './cursor.ts';

interface LegendProps {
  data: ChartData;
  range: TimeRange;
  cursor: Cursor | undefined;
  /** The labels of the lines that are switched off. */
  hidden: string[];
  onToggle: (label: string) => void;
  spot?: string;
}

/** Each line's value at the cursor, or else its peak in view. Pressing a line hides it. */
export function Legend(props: LegendProps): JSX.Element {
  function reading({ source }: Key): [qualifier: string, figure: string] {
    if (!('points' in source)) return ['', ''];
    const { points } = source;
    const [from, to] = [
      countBefore(points.timesMs, props.range.fromMs),
      countBefore(points.timesMs, props.range.toMs, true),
    ];
    if ('axis' in source) return ['×', formatCount(to - from)];
    if (!props.cursor)
      return from < to ? ['max', formatValue(points.values[extremes(points, from, to)[1]]!)] : ['', '–'];
    const { picked, timeMs } = props.cursor;
    const value = picked?.source === source ? points.values[picked.row] : valueAt(points, timeMs);
    return ['', value === undefined ? '–' : formatValue(value)];
  }

  const contents = (key: () => Key): JSX.Element => (
    <>
      <svg viewBox="-8 -8 16 16" aria-hidden="true">
        <path
          d={key().sample.path}
          fill={key().sample.fill ? `var(--${key().sample.fill})` : 'none'}
          fill-opacity={key().sample.opacity}
          stroke={key().sample.stroke && `var(--${key().sample.stroke})`}
          stroke-width={key().sample.width}
          stroke-dasharray={key().sample.dash?.join(' ')}
        />
      </svg>
      <span class="truncate">{key().label}</span>
      <Show when={isOnRight(key())}>
        <span class="badge">right</span>
      </Show>
      <span class="legend-value figure">
        <span class="faint">{reading(key())[0]}</span> {reading(key())[1]}
      </span>
    </>
  );

  return (
    <ul class="legend" aria-label="Legend">
      <Index each={keysOf(props.data)}>
        {(key) => (
          <li data-spot={props.spot && `${props.spot}:series:${key().label}`}>
            <Show when={'colour' in key().source} fallback={<span class="legend-key">{contents(key)}</span>}>
              <button
                type="button"
                class="legend-key"
                aria-pressed={!props.hidden.includes(key().label)}
                onClick={() => props.onToggle(key().label)}
              >
                {contents(key)}
              </button>
            </Show>
          </li>
        )}
      </Index>
    </ul>
  );
}

function isOnRight({ source }: Key): boolean {
  return 'rightAxis' in source && source.rightAxis;
}
