import ChartLine from 'lucide-solid/icons/chart-line';
import Columns from 'lucide-solid/icons/columns-3';
import Copy from 'lucide-solid/icons/copy';
import Minus from 'lucide-solid/icons/minus';
import Plus from 'lucide-solid/icons/plus';
import Route from 'lucide-solid/icons/route';
import { type JSX, Show } from 'solid-js';
import { termFor } from '../../log/filter/write.ts';
import type { FieldValue } from '../../log/record.ts';
import { useColumns } from '../records/columns.ts';
import { followRequest } from '../records/request.ts';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { WithLog } from '../state/WithLog.tsx';
import { IconButton } from '../widgets/Button.tsx';
import { showDialog } from '../widgets/Dialog.tsx';
import { MenuAt, MenuItem, MenuSeparator } from '../widgets/Menu.tsx';
import { attempt, copyText } from '../widgets/Toasts.tsx';

const NAMED_CHARS = 40;

interface FieldAndValue {
  field: string;
  value: FieldValue;
}

function nameOf({ value }: FieldAndValue): string {
  const text = value === null ? 'no value' : String(value);
  return text.length > NAMED_CHARS ? `${text.slice(0, NAMED_CHARS)}…` : text;
}

/** The two buttons at the end of a `side-item` that filter for and against its value. */
export function FilterButtons(props: FieldAndValue & { name?: string; children?: JSX.Element }): JSX.Element {
  const { view } = useWorkspace();
  const narrow = (negate: boolean): void => void attempt(() => view.addTerm(termFor(props.field, props.value, negate)));
  return (
    <span class="side-actions">
      {props.children}
      <IconButton small icon={Plus} label={`Filter for ${props.name ?? nameOf(props)}`} onClick={() => narrow(false)} />
      <IconButton small icon={Minus} label={`Filter out ${props.name ?? nameOf(props)}`} onClick={() => narrow(true)} />
    </span>
  );
}

/** Offers what can be done with a value, under the element that was clicked. */
export function showValueMenu(event: MouseEvent, clicked: FieldAndValue): void {
  if (getSelection()?.isCollapsed === false) return;
  event.stopPropagation();
  const anchor = event.currentTarget as HTMLElement;
  void showDialog((close) => (
    <WithLog>
      <ValueMenu {...clicked} anchor={anchor} onClose={close} />
    </WithLog>
  ));
}

function ValueMenu(props: FieldAndValue & { anchor: HTMLElement; onClose: () => void }): JSX.Element {
  const workspace = useWorkspace();
  const open = useLog();
  const columns = useColumns();
  const { field, value } = props;
  return (
    <MenuAt anchor={props.anchor} label={field} onClose={props.onClose}>
      <MenuItem icon={Plus} onSelect={() => workspace.view.addTerm(termFor(field, value))}>
        Filter for <code>{nameOf(props)}</code>
      </MenuItem>
      <MenuItem icon={Minus} onSelect={() => workspace.view.addTerm(termFor(field, value, true))}>
        Filter out <code>{nameOf(props)}</code>
      </MenuItem>
      <MenuSeparator />
      <Show when={columns.canShow(field)}>
        <Show when={value !== null}>
          <MenuItem icon={Route} onSelect={() => followRequest(workspace, open, { field, id: String(value) })}>
            Follow this value
          </MenuItem>
        </Show>
        <MenuItem icon={Columns} onSelect={() => columns.toggle(field)}>
          {columns.has(field) ? 'Remove the column' : 'Show as a column'}
        </MenuItem>
      </Show>
      <Show when={typeof value === 'number'}>
        <MenuItem icon={ChartLine} onSelect={() => workspace.charts.chartField(field)}>
          Chart <code>{field}</code>
        </MenuItem>
      </Show>
      <MenuItem icon={Copy} onSelect={() => copyText(String(value), 'the value')}>
        Copy the value
      </MenuItem>
    </MenuAt>
  );
}
