import { type Accessor, createMemo } from 'solid-js';
import type { LogRecord } from '../../log/record.ts';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { recordClock, wallClock } from '../../log/time/clock-text.ts';
import { useColumns, valueOf } from './columns.ts';
import { followedId } from './request.ts';

const WIDEST_COLUMN_CHARS = 28;
/** In a narrow list the fields' columns give way, down to this, so that the message stays in sight. */
const NARROWEST_COLUMN_CHARS = 7;
const MESSAGE_TRACK = 'minmax(min(56ch, 36cqw), 1fr)';

/** What all the rows of one list share. */
export interface RowLayout {
  columns: Accessor<string[]>;
  constantFields: Accessor<Set<string>>;
  hasTimes: Accessor<boolean>;
  hasDates: Accessor<boolean>;
  hasYears: Accessor<boolean>;
  hasGaps: Accessor<boolean>;
  hasLevels: Accessor<boolean>;
  flagged: Accessor<Set<number>>;
  injections: Accessor<ReadonlyMap<number, string[]>>;
  /** A value for `grid-template-columns`. */
  template: Accessor<string>;
}

/** Columns widen to fit the records seen, and never narrow again, so that scrolling does not shake them. */
export function createRowLayout(records: Accessor<LogRecord[]>): RowLayout {
  const workspace = useWorkspace();
  const open = useLog();
  const { names: columns } = useColumns();
  const flags = useAtom(workspace.flags.all);
  const dates = createMemo(() =>
    [open.state().firstMs, open.state().lastMs].map((timeMs) =>
      timeMs === null ? '' : wallClock(timeMs, open.zone).date,
    ),
  );
  const hasTimes = createMemo(() => dates()[0] !== '');
  const hasDates = createMemo(() => dates()[0] !== dates()[1]);
  const hasYears = createMemo(() => dates()[0]?.slice(0, 4) !== dates()[1]?.slice(0, 4));
  const hasGaps = createMemo(() => hasTimes() && followedId(open) !== undefined);
  const hasLevels = createMemo(() => Object.values(open.state().levels).some((count) => count > 0));
  const widest = new Map<string, number>();

  function widthOf(key: string, least: number, textOf: (record: LogRecord) => string): number {
    const chars = Math.max(least, widest.get(key) ?? 0, ...records().map((record) => textOf(record).length));
    widest.set(key, chars);
    return Math.min(WIDEST_COLUMN_CHARS, chars);
  }

  const template = createMemo(() => {
    const timeChars = (hasDates() ? 6 : 0) + widthOf('time', 12, (record) => recordClock(record, 'UTC')?.time ?? '');
    const fieldTrack = (name: string): string => {
      const chars = widthOf(`field ${name}`, name.length + 2, (record) => String(valueOf(record, name) ?? ''));
      return `minmax(${Math.min(chars, NARROWEST_COLUMN_CHARS)}.1ch, ${chars}.1ch)`;
    };
    // The tenth of a character keeps rounding from clipping the last one.
    const tracks = [
      '12px',
      hasTimes() && `calc(${timeChars}.1ch + ${hasYears() ? 'var(--year-width)' : '0ch'})`,
      hasGaps() && '8.1ch',
      hasLevels() && '5.1ch',
      ...columns().map(fieldTrack),
      MESSAGE_TRACK,
    ];
    return tracks.filter(Boolean).join(' ');
  });

  return {
    columns,
    constantFields: createMemo(
      () => new Set(open.fields().flatMap(({ name, share, distinct }) => (share === 1 && distinct <= 1 ? name : []))),
    ),
    hasTimes,
    hasDates,
    hasYears,
    hasGaps,
    hasLevels,
    template,
    flagged: createMemo(() => new Set(flags().map(({ recordIndex }) => recordIndex))),
    injections: useAtom(workspace.injectionMarks),
  };
}
