import { createMemo, For, Index, type JSX, Show } from 'solid-js';
import { termFor } from '../../log/filter/write.ts';
import type { Level } from '../../log/record.ts';
import { useWorkspace } from '../state/app.ts';
import { useElementSize } from '../widgets/element-size.ts';
import { formatCompact } from '../widgets/figures.ts';
import { Menu, MenuItem } from '../widgets/Menu.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import type { Bars } from './bars.ts';

/** An entry's swatch and spacing, and a little more than a character of its text. */
const ENTRY_PX = 30;
const CHAR_PX = 6.2;
const MORE_PX = 32;

interface Entry {
  level: Level | null;
  name: string;
  count: string;
}

/** It keeps to one line, so that the plot never moves. The least grave levels go to a menu when room is short. */
export function LevelLegend(props: { rows: Bars['rows'] }): JSX.Element {
  let root!: HTMLDivElement;
  const { view } = useWorkspace();
  const { width } = useElementSize(() => root);
  const entries = createMemo(() =>
    props.rows.flatMap(({ level, counts }): Entry[] => {
      const total = counts.reduce((sum, count) => sum + count, 0);
      return total > 0 ? [{ level, name: level ?? 'no level', count: formatCompact(total) }] : [];
    }),
  );
  const fitting = createMemo(() => {
    let endPx = 0;
    const ends = entries().map(({ name, count }) => (endPx += ENTRY_PX + CHAR_PX * (name + count).length));
    return endPx <= width() ? ends.length : ends.filter((px) => px + MORE_PX <= width()).length;
  });
  const narrow = ({ level }: Entry, negate = false): Promise<void> => view.addTerm(termFor('level', level, negate));

  return (
    <div ref={root} class="timeline-legend">
      <Index each={entries().slice(0, fitting())}>
        {(entry) => (
          <button
            type="button"
            data-level={entry().level ?? 'none'}
            data-tip="Show only these. Alt-click to hide them."
            onClick={(event) => void attempt(() => narrow(entry(), event.altKey))}
          >
            {entry().name} <span class="figure">{entry().count}</span>
          </button>
        )}
      </Index>
      <Show when={fitting() < entries().length}>
        <Menu small label="Other levels" placement="bottom-end" trigger={`+${entries().length - fitting()}`}>
          <For each={entries().slice(fitting())}>
            {(entry) => (
              <MenuItem
                icon={() => <i class="level-swatch" data-level={entry.level ?? 'none'} />}
                onSelect={() => narrow(entry)}
              >
                {entry.name} <span class="muted figure">{entry.count}</span>
              </MenuItem>
            )}
          </For>
        </Menu>
      </Show>
    </div>
  );
}
