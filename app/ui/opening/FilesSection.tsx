import FileText from 'lucide-solid/icons/file-text';
import Plus from 'lucide-solid/icons/plus';
import { createSignal, Index, type JSX, Show } from 'solid-js';
import { termFor } from '../../log/filter/write.ts';
import { FilterButtons } from '../filter/ValueActions.tsx';
import { fileColour } from '../records/columns.ts';
import { showReading } from '../reading/show-dialogs.tsx';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { formatBytes, formatCompact } from '../widgets/figures.ts';
import { Section } from '../widgets/Pane.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { useOpeningCommands } from './commands.ts';

const SHOWN_AT_FIRST = 8;

export function FilesSection(): JSX.Element {
  const { view } = useWorkspace();
  const { state } = useLog();
  const [add] = useOpeningCommands().openLog();
  const [limit, setLimit] = createSignal(SHOWN_AT_FIRST);
  const isMerged = (): boolean => state().files.length > 1;
  const narrow = (file: string, negate: boolean): Promise<void> =>
    attempt(() => view.addTerm(termFor('file', file, negate)));
  return (
    <Section
      title="Logs"
      spot="project:log"
      count={isMerged() ? state().files.length : 0}
      actions={<IconButton small icon={Plus} label="Add files to this log" onClick={() => void attempt(add!.run)} />}
    >
      <Index each={state().files.slice(0, limit())}>
        {(file, position) => (
          <div class="side-item" style={{ '--tone': isMerged() ? fileColour(position) : undefined }}>
            <button
              type="button"
              data-tip={`${file().name}\n${file().format} · ${formatBytes(file().bytes)}`}
              onClick={(event) => void (isMerged() ? narrow(file().name, event.altKey) : showReading())}
            >
              <FileText />
              <span class="grow truncate">{file().name}</span>
              <span class="side-figure">{formatCompact(file().records)}</span>
            </button>
            <Show when={isMerged()}>
              <FilterButtons field="file" value={file().name} />
            </Show>
          </div>
        )}
      </Index>
      <Show when={state().files.length > limit()}>
        <Button small variant="ghost" onClick={() => setLimit(Infinity)}>
          Show all {state().files.length}
        </Button>
      </Show>
    </Section>
  );
}
