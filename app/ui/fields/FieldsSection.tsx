import ChartLine from 'lucide-solid/icons/chart-line';
import Clock from 'lucide-solid/icons/clock';
import Columns from 'lucide-solid/icons/columns-3';
import Hash from 'lucide-solid/icons/hash';
import Regex from 'lucide-solid/icons/regex';
import ToggleLeft from 'lucide-solid/icons/toggle-left';
import Type from 'lucide-solid/icons/type';
import { createMemo, createSignal, For, type JSX, Show } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import type { FieldInfo } from '../../log/log.ts';
import { showExtract } from '../reading/show-dialogs.tsx';
import { type Columns as ChosenColumns, originField, useColumns } from '../records/columns.ts';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { formatCount, formatShare } from '../widgets/figures.ts';
import { lazyNamed } from '../widgets/lazy-named.ts';
import { Section } from '../widgets/Pane.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { TopValues } from './TopValues.tsx';
import './fields.css';

const Distribution = lazyNamed(() => import('./Distribution.tsx'), 'Distribution');

const ICONS = { number: Hash, string: Type, boolean: ToggleLeft, time: Clock };
const SHOWN_AT_A_TIME = 60;
const SEARCHABLE_FROM = 14;
/** A number with no more values than this, such as a status, is a category. */
const CATEGORY_VALUES = 12;
/** Fields keep the log's order, but one small file among many must not lead with its own. */
const RARE_SHARE = 0.02;

export function FieldsSection(): JSX.Element {
  const { fields, fieldsError, state } = useLog();
  const columns = useColumns();
  const [typed, setTyped] = createSignal('');
  const [limit, setLimit] = createSignal(SHOWN_AT_A_TIME);
  const byName = createMemo(() => new Map(fields().map((field) => [field.name, field])));
  const isListed = ({ name, type }: FieldInfo): boolean =>
    type !== 'time' &&
    !['time', 'file', 'pattern'].includes(name) &&
    name.toLowerCase().includes(typed().toLowerCase());
  const names = createMemo(() =>
    fields()
      .filter(isListed)
      .toSorted((a, b) => Number(a.share < RARE_SHARE) - Number(b.share < RARE_SHARE))
      .map(({ name }) => name),
  );
  function whyNone(): string {
    if (fieldsError()) return 'The fields could not be read.';
    if (typed()) return 'No field has that name.';
    return state().phase === 'loading' ? 'Reading…' : 'This log has no fields. Extract some from its text.';
  }
  return (
    <Section
      title="Fields"
      spot="fields"
      actions={<IconButton small icon={Regex} label="Extract fields from text" onClick={() => void showExtract()} />}
    >
      <Show when={fields().length >= SEARCHABLE_FROM}>
        <input
          class="input field-search"
          type="search"
          aria-label="Find a field"
          placeholder="Find a field"
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </Show>
      <For each={names().slice(0, limit())} fallback={<p class="side-note">{whyNone()}</p>}>
        {(name) => <Show when={byName().get(name)}>{(field) => <FieldItem field={field()} columns={columns} />}</Show>}
      </For>
      <Show when={names().length > limit()}>
        <Button small variant="ghost" onClick={() => setLimit(limit() + SHOWN_AT_A_TIME)}>
          Show more of {formatCount(names().length)}
        </Button>
      </Show>
    </Section>
  );
}

function FieldItem(props: { field: FieldInfo; columns: ChosenColumns }): JSX.Element {
  const { fields } = useLog();
  const { charts } = useWorkspace();
  const { name } = props.field;
  const [chosen, setOpen] = createSignal<boolean>();
  const isOpen = (): boolean => chosen() ?? name === originField(fields());
  function toggle({ currentTarget }: { currentTarget: HTMLElement }): void {
    if (setOpen(!isOpen())) currentTarget.scrollIntoView({ block: 'nearest' });
  }
  return (
    <div role="group" aria-label={`Field ${name}`}>
      <div class="side-item">
        <button type="button" aria-expanded={isOpen()} class="field-toggle" onClick={toggle}>
          <Dynamic component={ICONS[props.field.type]} />
          <span class="grow truncate field-name" data-tip={name.length > 18 ? name : undefined}>
            {name}
          </span>
          <span class="side-figure" data-tip="Share of sampled records that have it">
            {/* A record can have a level with no such field, as by its status. */}
            {props.field.share < 1 && name !== 'level' && formatShare(props.field.share)}
          </span>
        </button>
        <Show when={props.columns.canShow(name)}>
          <span class="side-actions">
            <Show when={props.field.type === 'number'}>
              <IconButton
                small
                icon={ChartLine}
                label={`Chart ${name}`}
                onClick={() => void attempt(() => charts.chartField(name))}
              />
            </Show>
            <IconButton
              small
              icon={Columns}
              label={`Show ${name} as a column`}
              aria-pressed={props.columns.has(name)}
              onClick={() => void props.columns.toggle(name)}
            />
          </span>
        </Show>
      </div>
      <Show when={isOpen()}>
        <div class="field-summary">
          <Show
            when={props.field.type === 'number' && props.field.distinct > CATEGORY_VALUES}
            fallback={<TopValues field={name} />}
          >
            <Distribution field={name} />
          </Show>
        </div>
      </Show>
    </div>
  );
}
