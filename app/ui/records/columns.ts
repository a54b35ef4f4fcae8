import { type Accessor, createMemo } from 'solid-js';
import * as z from 'zod';
import type { FieldInfo } from '../../log/log.ts';
import type { FieldValue, LogRecord } from '../../log/record.ts';
import { isSame } from '../../workspace/view.ts';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';

const ALWAYS_SHOWN = ['time', 'level', 'message', 'pattern'];
const ORIGIN_FIELDS = ['service', 'service.name', 'app', 'component', 'unit', 'program', 'logger', 'event'];
const SERIES_COLOURS = 6;

/** The field that best says where a record comes from, if the log has one. */
export function originField(fields: FieldInfo[]): string | undefined {
  return ORIGIN_FIELDS.find((origin) =>
    fields.some(({ name, share, distinct }) => name === origin && share > 0.8 && distinct > 1),
  );
}

export function valueOf(record: LogRecord, field: string): FieldValue | undefined {
  if (field === 'file' || field === 'level') return record[field];
  if (field === 'event') return record.event ?? undefined;
  return Object.hasOwn(record.fields, field) ? record.fields[field] : undefined;
}

export const fileColour = (position: number): string => `var(--series-${(position % SERIES_COLOURS) + 1})`;

export interface Columns {
  names: Accessor<string[]>;
  has(field: string): boolean;
  canShow(field: string): boolean;
  toggle(field: string): Promise<void>;
}

/** The view's columns. Until the user chooses some, they are the file of a merged log and the origin of a record. */
export function useColumns(): Columns {
  const { view, fields, state } = useLog();
  const chosen = useWorkspace().view.pane('columns', z.boolean().catch(false));
  const names = createMemo(
    () => {
      const { columns, panes } = view();
      const own = columns.length > 0 || panes.columns ? columns : [originField(fields()) ?? []].flat();
      return state().files.length > 1 ? [...new Set(['file', ...own])] : own;
    },
    undefined,
    { equals: isSame },
  );
  const has = (field: string): boolean => names().includes(field);
  return {
    names,
    has,
    canShow: (field) => !ALWAYS_SHOWN.includes(field) && field !== 'file',
    toggle: (field) =>
      chosen.show(true, {
        columns: (has(field) ? names().filter((name) => name !== field) : [...names(), field]).filter(
          (name) => name !== 'file',
        ),
      }),
  };
}
