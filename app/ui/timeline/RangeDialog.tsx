import { createSignal, For, type JSX } from 'solid-js';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../log/time/calendar.ts';
import { timeBound } from '../../workspace/time-bound.ts';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { Button } from '../widgets/Button.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { TextField } from '../widgets/Field.tsx';
import { formatDuration } from '../widgets/figures.ts';
import { ErrorNotice } from '../widgets/States.tsx';
import { createSubmission } from '../widgets/submission.ts';
import { wallClock } from '../../log/time/clock-text.ts';
import type { Bounds } from './bounds.ts';

const PRESETS_MS = [MINUTE_MS, 5 * MINUTE_MS, 15 * MINUTE_MS, HOUR_MS, DAY_MS];

export function ViewRangeDialog(props: { close: () => void }): JSX.Element {
  const { view } = useWorkspace();
  return (
    <RangeDialog
      title="Time range"
      bounds={view.current.get().scope}
      apply={(bounds) => view.narrow(bounds)}
      close={props.close}
    />
  );
}

export function RangeDialog(props: {
  title: string;
  bounds: Bounds;
  apply: (bounds: Bounds) => Promise<void>;
  close: () => void;
}): JSX.Element {
  const { log, zone, state } = useLog();
  function written(timeMs: number | null): string {
    if (timeMs === null) return '';
    const { date, time } = wallClock(timeMs, zone);
    return `${date} ${time}`;
  }
  const [from, setFrom] = createSignal(written(props.bounds.from));
  const [to, setTo] = createSignal(written(props.bounds.to));
  const submission = createSubmission(props.close);

  async function typedBounds(): Promise<Bounds> {
    const [start, end] = [
      await timeBound(from().trim() || null, log, zone, 'start'),
      await timeBound(to().trim() || null, log, zone, 'end'),
    ];
    if (start !== null && end !== null && end < start)
      throw new Error('The range ends before it starts. Swap the two times.');
    return { from: start, to: end };
  }

  return (
    <Dialog
      title={props.title}
      width={500}
      onClose={props.close}
      onSubmit={() => submission.submit(async () => props.apply(await typedBounds()))}
      actions={
        <>
          <Button onClick={() => props.close()}>Cancel</Button>
          <Button type="submit" variant="primary">
            Apply
          </Button>
        </>
      }
    >
      <div class="field-pair">
        <TextField
          autofocus
          mono
          label="From"
          placeholder={written(state().firstMs)}
          value={from()}
          onInput={setFrom}
          onFocus={(event) => event.currentTarget.select()}
        />
        <TextField mono label="To" placeholder={written(state().lastMs)} value={to()} onInput={setTo} />
      </div>
      <p class="field-note">A time in {zone}, such as 10:15 or 2026-03-01 10:15, or an age such as 15m.</p>
      <ErrorNotice text={submission.error()} />
      <div class="row">
        <span class="muted">The log’s last</span>
        <For each={PRESETS_MS}>
          {(spanMs) => (
            <Button
              small
              onClick={() => submission.submit(() => props.apply({ from: state().lastMs! - spanMs, to: null }))}
            >
              {formatDuration(spanMs)}
            </Button>
          )}
        </For>
      </div>
    </Dialog>
  );
}
