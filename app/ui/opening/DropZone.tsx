import FileUp from 'lucide-solid/icons/file-up';
import GitCompareArrows from 'lucide-solid/icons/git-compare-arrows';
import Plus from 'lucide-solid/icons/plus';
import { createSignal, For, type JSX, Show } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import type { LogSource } from '../../workspace/log-request.ts';
import { useApp } from '../state/app.ts';
import { isTyping } from '../state/commands.ts';
import { useCurrentLog } from '../state/open-log.ts';
import { confirmAction } from '../widgets/Dialog.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { openAnything } from './commands.ts';
import { droppedFiles, sourcesIn } from './local-files.ts';
import { addSources, openBaseline, openSources, pastedSource } from './open-logs.ts';
import './opening.css';

declare global {
  interface Window {
    launchQueue?: { setConsumer(consume: (launch: { files: FileSystemHandle[] }) => void): void };
  }
}

const TARGETS = [
  { title: 'Open', icon: FileUp, take: openSources },
  { title: 'Add to this log', icon: Plus, take: addSources },
  { title: 'Compare with this log', icon: GitCompareArrows, take: openBaseline },
] as const;

/** Takes what is dropped or pasted anywhere on the window, and files that the system opens with the installed app. */
export function DropZone(): JSX.Element {
  const app = useApp();
  const current = useCurrentLog();
  const [over, setOver] = createSignal<number>();
  const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') === true;
  const targetOf = ({ target }: Event): number =>
    Number((target as Element).closest?.<HTMLElement>('[data-drop]')?.dataset.drop ?? 0);

  async function openPasted(sources: LogSource[]): Promise<void> {
    const question = {
      title: 'Open what you pasted as a log?',
      text: `It takes the place of ${current()?.name}.`,
      action: 'Open',
    };
    if (sources.length > 0 && (!current() || (await confirmAction(question)))) await openAnything(app, sources);
  }

  addEventListener('dragover', (event) => {
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    setOver(targetOf(event));
  });
  addEventListener('dragleave', (event) => event.relatedTarget ?? setOver());
  addEventListener('drop', (event) => {
    setOver();
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    void attempt(async () =>
      openAnything(app, await droppedFiles(event.dataTransfer!), TARGETS[targetOf(event)]!.take),
    );
  });
  addEventListener('paste', (event) => {
    const { clipboardData } = event;
    if (!clipboardData || isTyping(event) || document.querySelector('.dialog')) return;
    const text = clipboardData.getData('text/plain');
    void attempt(async () =>
      openPasted(
        clipboardData.files.length > 0 || text.trim() === '' ? await droppedFiles(clipboardData) : [pastedSource(text)],
      ),
    );
  });
  window.launchQueue?.setConsumer(
    ({ files }) => void attempt(async () => openAnything(app, (await Promise.all(files.map(sourcesIn))).flat())),
  );

  return (
    <Show when={over() !== undefined}>
      <div class="drop-zone" aria-hidden="true">
        <For each={current() ? TARGETS : TARGETS.slice(0, 1)}>
          {(target, position) => (
            <div data-drop={position()} data-over={over() === position()}>
              <Dynamic component={target.icon} />
              {target.title}
            </div>
          )}
        </For>
      </div>
    </Show>
  );
}
