import { createUniqueId, For, type JSX, Show } from 'solid-js';
import { createStore } from 'solid-js/store';
import { FORMATS } from '../../log/formats/format-list.ts';
import { zoneOf } from '../../log/time/zone.ts';
import { type FileClock, type LogRequest, parseClockOffset } from '../../workspace/log-request.ts';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { Button } from '../widgets/Button.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { type Choice, SelectField, TextField } from '../widgets/Field.tsx';
import { ErrorNotice } from '../widgets/States.tsx';
import { createSubmission } from '../widgets/submission.ts';
import { type Closable, showFormat } from './show-dialogs.tsx';
import './reading.css';

const ENCODINGS = [
  'utf-8',
  'utf-16le',
  'utf-16be',
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'iso-8859-2',
  'iso-8859-15',
  'koi8-r',
  'shift_jis',
  'euc-jp',
  'euc-kr',
  'gb18030',
  'big5',
];
const DATE_ORDERS: Choice<'' | NonNullable<LogRequest['dateOrder']>>[] = [
  { value: '', label: 'Detect' },
  { value: 'dmy', label: 'Day, month, year' },
  { value: 'mdy', label: 'Month, day, year' },
  { value: 'ymd', label: 'Year, month, day' },
];

/** How the open log's bytes become records and times. Applying it reads the log again and keeps the view. */
export function ReadingDialog(props: Closable): JSX.Element {
  const { session, customFormats } = useWorkspace();
  const { request, zone, state } = useLog();
  const zonesId = createUniqueId();
  const submission = createSubmission(props.close);
  const [form, setForm] = createStore({
    format: request.format ?? '',
    encoding: request.encoding ?? '',
    dateOrder: request.dateOrder ?? ('' as const),
    zone,
    clocks: state().files.map(({ name }) => {
      const own = (request.clocks ?? []).filter(
        ({ file }) => file === name || name.endsWith(`/${file}`) || file.endsWith(`/${name}`),
      );
      const offsetMs = own.findLast((clock) => clock.offsetMs)?.offsetMs;
      return {
        file: name,
        zone: own.findLast((clock) => clock.zone)?.zone ?? '',
        offset: offsetMs ? `${offsetMs}ms` : '',
      };
    }),
  });
  const formats = [
    { value: '', label: request.format ? 'Detect' : `Detect (${state().format})` },
    ...customFormats.value.get().map(({ name }) => ({ value: name, label: `${name} (yours)` })),
    ...FORMATS.map(({ name, title }) => ({ value: name, label: title })),
  ];
  const encodings = [
    { value: '', label: 'UTF-8, or as the file is marked' },
    ...[...new Set([...ENCODINGS, request.encoding ?? 'utf-8'])].map((value) => ({ value, label: value })),
  ];

  async function apply(): Promise<void> {
    const clocks = form.clocks.flatMap(({ file, zone: own, offset }): FileClock[] =>
      own.trim() || offset.trim()
        ? [
            {
              file,
              zone: own.trim() || undefined,
              offsetMs: offset.trim() ? parseClockOffset(offset.replaceAll(' ', '')) : undefined,
            },
          ]
        : [],
    );
    for (const name of [form.zone.trim(), ...clocks.flatMap((clock) => clock.zone ?? [])]) zoneOf(name);
    await session.reread({
      format: form.format || undefined,
      encoding: form.encoding || undefined,
      dateOrder: form.dateOrder || undefined,
      zone: form.zone.trim(),
      clocks,
    });
  }

  function defineFormat(): void {
    props.close();
    void showFormat();
  }

  return (
    <Dialog
      title="How this log is read"
      width={600}
      onClose={props.close}
      onSubmit={() => submission.submit(apply)}
      actions={
        <>
          <ErrorNotice text={submission.error()} />
          <Button variant="ghost" onClick={defineFormat}>
            Define a format…
          </Button>
          <span class="grow" />
          <Button onClick={props.close}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={submission.isBusy()}>
            Apply
          </Button>
        </>
      }
    >
      <div class="field-pair">
        <SelectField
          label="Format"
          value={form.format}
          options={formats}
          onChange={(value) => setForm('format', value)}
        />
        <SelectField
          label="Encoding"
          value={form.encoding}
          options={encodings}
          onChange={(value) => setForm('encoding', value)}
        />
        <TextField
          label="Time zone"
          list={zonesId}
          value={form.zone}
          hint="Times are shown in it, and read in it when they state none."
          onInput={(value) => setForm('zone', value)}
        />
        <SelectField
          label="Date order"
          value={form.dateOrder}
          options={DATE_ORDERS}
          hint="For a date such as 01/02/2026."
          onChange={(value) => setForm('dateOrder', value)}
        />
      </div>
      <datalist id={zonesId}>
        <For each={[...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])]}>
          {(name) => <option value={name} />}
        </For>
      </datalist>
      <table class="reading-table reading-clocks">
        <thead>
          <tr>
            <th>File</th>
            <th>Logged in zone</th>
            <th>Add to its clock</th>
          </tr>
        </thead>
        <tbody>
          <For each={form.clocks}>
            {(clock, position) => (
              <tr>
                <td>
                  {clock.file}{' '}
                  <Show when={form.clocks.length > 1}>
                    <span class="badge">{state().files[position()]?.format}</span>
                  </Show>
                </td>
                <td>
                  <input
                    class="input"
                    list={zonesId}
                    aria-label={`Zone of ${clock.file}`}
                    placeholder={state().files[position()]?.assumedZone ? form.zone : 'as each time says'}
                    value={clock.zone}
                    onInput={(event) => setForm('clocks', position(), 'zone', event.currentTarget.value)}
                  />
                </td>
                <td>
                  <input
                    class="input"
                    aria-label={`Clock offset of ${clock.file}`}
                    placeholder="such as -1.5s"
                    value={clock.offset}
                    onInput={(event) => setForm('clocks', position(), 'offset', event.currentTarget.value)}
                  />
                </td>
              </tr>
            )}
          </For>
        </tbody>
      </table>
    </Dialog>
  );
}
