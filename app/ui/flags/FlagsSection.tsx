import CircleCheck from 'lucide-solid/icons/circle-check';
import Flag from 'lucide-solid/icons/flag';
import X from 'lucide-solid/icons/x';
import { createSignal, For, type JSX, Show } from 'solid-js';
import type { Flag as Flagged } from '../../workspace/flags.ts';
import { veil } from '../pointing/veil.ts';
import { askWhich } from '../shell/Palette.tsx';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { useTouched } from '../state/touched.ts';
import { useAtom } from '../state/use-atom.ts';
import { wallClock } from '../../log/time/clock-text.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { counted, formatCount } from '../widgets/figures.ts';
import { Section } from '../widgets/Pane.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { removeFlag } from './flagging.ts';
import './flags.css';

const SHOWN_AT_FIRST = 6;

export function FlagsSection(): JSX.Element {
  const workspace = useWorkspace();
  const { view, zone } = useLog();
  const flags = useAtom(workspace.flags.all);
  const stranded = useAtom(workspace.flags.stranded);
  const isTouched = useTouched('flags');
  const [limit, setLimit] = createSignal(SHOWN_AT_FIRST);
  const show = ({ recordIndex }: Flagged): Promise<void> =>
    workspace.view.show({ selected: recordIndex, tab: 'records' });
  const withChosen = (act: (flag: Flagged) => unknown) => (): Promise<void> =>
    askWhich(
      'flag',
      flags().map((flag) => ({
        title: flag.note || flag.record.message || flag.record.start,
        hint: `#${formatCount(flag.recordIndex)}`,
        icon: Flag,
        run: () => act(flag),
      })),
    );
  registerCommands(() =>
    [
      { title: 'Go to a flag…', icon: Flag, run: withChosen(show) },
      { title: 'Remove a flag…', icon: X, run: withChosen((flag) => removeFlag(workspace, flag)) },
    ].map((command) => ({ ...command, group: 'Record', disabled: flags().length === 0 })),
  );

  return (
    <Section title="Flags" count={flags().length} spot="flags">
      <div class="flag-list" data-touched={isTouched()}>
        <For each={flags().slice(0, limit())} fallback={<p class="side-note">Press F on a record to flag it.</p>}>
          {(flag) => (
            <div
              class="side-item"
              aria-current={view().selected === flag.recordIndex}
              data-tone={flag.kind === 'fault' ? 'danger' : 'success'}
            >
              <button type="button" onClick={() => void show(flag)}>
                {flag.kind === 'fault' ? (
                  <Flag role="img" aria-label="Fault" />
                ) : (
                  <CircleCheck role="img" aria-label="Confirmation" />
                )}
                <span class="grow">
                  <span class="flag-note">
                    {flag.note || (veil() ? 'No note' : flag.record.message || flag.record.start)}
                  </span>
                  <span class="side-figure">
                    #{formatCount(flag.recordIndex)}
                    {flag.record.timeMs !== null && ` · ${wallClock(flag.record.timeMs, zone).time}`}
                  </span>
                </span>
              </button>
              <span class="side-actions">
                <IconButton
                  small
                  icon={X}
                  label={`Remove the flag on record ${flag.recordIndex}`}
                  onClick={() => void attempt(() => removeFlag(workspace, flag))}
                />
              </span>
            </div>
          )}
        </For>
      </div>
      <Show when={flags().length > limit()}>
        <Button small variant="ghost" onClick={() => setLimit(Infinity)}>
          Show all {flags().length}
        </Button>
      </Show>
      <Show when={stranded().length > 0}>
        <p
          class="side-note"
          data-tip={stranded()
            .map(({ note, record }) => note || record.message)
            .slice(0, 10)
            .join('\n')}
        >
          {counted(stranded().length, 'flag')} kept for records that this log no longer holds.
        </p>
      </Show>
    </Section>
  );
}
