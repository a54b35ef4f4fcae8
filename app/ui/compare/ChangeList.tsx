import Equal from 'lucide-solid/icons/equal';
import List from 'lucide-solid/icons/list';
import { createSignal, For, type JSX, Show } from 'solid-js';
import type { Change } from '../../log/compare/change.ts';
import type { Comparison } from '../../log/compare/compare.ts';
import { FindingList } from '../patterns/FindingList.tsx';
import { asText } from '../patterns/pattern-actions.ts';
import { Template } from '../patterns/Template.tsx';
import { LevelText } from '../records/RecordRow.tsx';
import { askWhich, type Choice } from '../shell/Palette.tsx';
import { registerCommands } from '../state/commands.ts';
import { Button } from '../widgets/Button.tsx';
import { counted, formatCompact, formatCount, formatNumber, formatShare } from '../widgets/figures.ts';
import { EmptyState } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import './compare.css';

const SHOWN_AT_A_TIME = 50;

/** A filter's term without the escapes that only its parser needs. */
const readable = (term: string): string =>
  term.replace(
    /\\(?:u([\da-f]{4})|(["\\]))/g,
    (_, code?: string, sign?: string) => sign ?? (code === '000a' ? ' ↵ ' : ' '),
  );

interface ChangeListProps {
  comparison: Comparison;
  otherName: string;
  canShow: (change: Change) => boolean;
  onShow: (change: Change) => Promise<void>;
}

export function ChangeList(props: ChangeListProps): JSX.Element {
  const { changes, totals, skippedFields } = props.comparison;
  const [limit, setLimit] = createSignal(SHOWN_AT_A_TIME);
  /** A count as a share of its side, so that sides of different sizes compare. */
  const sizeOf = (change: Change, side: Change['side']): number =>
    change[side] / (change.kind === 'percentile' ? 1 : totals[side]);

  function labelOf(change: Change): string {
    if (change.kind === 'new' || change.kind === 'gone') return change.kind;
    if (change.kind === 'value' && change.before === 0) return 'new';
    const rises = sizeOf(change, 'after') > sizeOf(change, 'before');
    return change.kind === 'percentile' ? (rises ? 'higher' : 'lower') : rises ? 'more' : 'fewer';
  }

  const subjectOf = ({ kind, subject }: Change): string => (kind === 'value' ? readable(subject) : subject);
  const choices = (): Choice[] =>
    changes
      .filter(props.canShow)
      .map((change) => ({ title: asText(subjectOf(change)), hint: labelOf(change), run: () => props.onShow(change) }));
  registerCommands(() => [
    {
      group: 'Filter',
      title: 'Show the records of a difference…',
      icon: List,
      run: () => askWhich('difference', choices()),
    },
  ]);

  const figure = (change: Change, side: Change['side']): JSX.Element => (
    <span
      class="change-figure figure"
      data-side={side}
      style={{
        '--share': `${(100 * Math.abs(sizeOf(change, side))) / Math.max(Math.abs(sizeOf(change, 'before')), Math.abs(sizeOf(change, 'after')))}%`,
      }}
    >
      <span class="visually-hidden">{side === 'before' ? props.otherName : 'This view'}: </span>
      {change.kind === 'percentile' ? formatNumber(change[side]) : formatCompact(change[side])}
      <span class="side-figure">
        {change.kind !== 'percentile' && change[side] > 0 && formatShare(sizeOf(change, side))}
      </span>
    </span>
  );

  return (
    <Show
      when={changes.length > 0}
      fallback={
        <EmptyState
          icon={Equal}
          title="Nothing stands out"
          text={`Between the ${counted(totals.after, 'record')} here and the other ${formatCount(totals.before)}, the mix of messages and values differs by no more than chance would explain.`}
        />
      }
    >
      <FindingList spot="compare">
        <ul class="changes" aria-label="Differences">
          <li class="change-head">
            <span>{counted(changes.length, 'difference')}, most telling first</span>
            <span>
              {props.otherName} · {formatCompact(totals.before)}
            </span>
            <span>This view · {formatCompact(totals.after)}</span>
          </li>
          <For each={changes.slice(0, limit())}>
            {(change) => (
              <li class="side-item">
                <button
                  type="button"
                  aria-disabled={!props.canShow(change)}
                  data-tip={props.canShow(change) ? undefined : 'These records are in the other log.'}
                  onClick={() => props.canShow(change) && void attempt(() => props.onShow(change))}
                >
                  <span class="badge" data-tone={labelOf(change) === 'new' ? 'accent' : undefined}>
                    {labelOf(change)}
                  </span>
                  <span class="finding-text mono">
                    <Show when={change.level}>
                      <LevelText level={change.level!} />{' '}
                    </Show>
                    <Template text={subjectOf(change)} />
                  </span>
                  {figure(change, 'before')}
                  {figure(change, 'after')}
                </button>
              </li>
            )}
          </For>
        </ul>
        <Show when={changes.length > limit()}>
          <Button variant="ghost" onClick={() => setLimit(limit() + SHOWN_AT_A_TIME)}>
            Show more
          </Button>
        </Show>
        <Show when={skippedFields.length > 0}>
          <p class="side-note">The log’s {counted(skippedFields.length, 'rarest field')} were not compared.</p>
        </Show>
      </FindingList>
    </Show>
  );
}
