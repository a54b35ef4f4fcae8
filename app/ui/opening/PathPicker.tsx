import ArrowUp from 'lucide-solid/icons/arrow-up';
import Check from 'lucide-solid/icons/check';
import FileText from 'lucide-solid/icons/file-text';
import Folder from 'lucide-solid/icons/folder';
import { createEffect, createMemo, createSignal, For, type JSX, on, Show } from 'solid-js';
import type { FileInfo } from '../../../protocol/files.ts';
import { useWorkspace } from '../state/app.ts';
import { createQuery } from '../state/query.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { Dialog, showDialog } from '../widgets/Dialog.tsx';
import { counted, formatBytes, formatCount } from '../widgets/figures.ts';
import { createListCursor } from '../widgets/list-cursor.ts';
import { ErrorState } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import './path-picker.css';

const MOST_SHOWN = 300;

export interface PathQuestion {
  title: string;
  /** `logs` takes several files, or a folder. */
  kind: 'file' | 'folder' | 'logs';
  /** The verb on the button, such as Open. */
  action: string;
  start?: string;
}

let lastFolder: string | undefined;

/** Browses the helper's machine. Resolves to real paths, none if the user cancels. It grants nothing. */
export async function pickPaths(question: PathQuestion): Promise<string[]> {
  return (await showDialog<string[]>((close) => <PathPicker {...question} close={close} />)) ?? [];
}

function PathPicker(props: PathQuestion & { close: (paths?: string[]) => void }): JSX.Element {
  const { files } = useWorkspace();
  let input!: HTMLInputElement;
  const [typed, setTyped] = createSignal(withSlash(props.start ?? lastFolder ?? ''));
  const [ticked, setTicked] = createSignal<string[]>([]);
  const folder = createMemo(() => /^.*[\\/]/.exec(typed())?.[0]);
  const prefix = (): string =>
    typed()
      .slice(folder()?.length ?? 0)
      .toLowerCase();
  const listing = createQuery(() => files.browse(folder()));
  const entries = createMemo(() =>
    (listing.pending() ? [] : (listing.value()?.entries ?? []))
      .filter(({ kind }) => kind === 'folder' || (kind === 'file' && props.kind !== 'folder'))
      .filter(
        ({ name }) => name.toLowerCase().includes(prefix()) && (prefix().startsWith('.') || !name.startsWith('.')),
      )
      .toSorted(byRelevance(prefix())),
  );
  const cursor = createListCursor(() => entries().slice(0, MOST_SHOWN), { first: () => (prefix() ? 0 : -1) });

  createEffect(
    on(listing.value, (listed) => {
      lastFolder = listed?.folder ?? lastFolder;
      if (listed && typed() === '') setTyped(withSlash(listed.folder));
    }),
  );

  function enter(path: string): void {
    setTyped(withSlash(path));
    input.focus();
  }

  function activate(entry: FileInfo): void {
    if (entry.kind === 'folder') enter(entry.path);
    else props.close([...new Set([...ticked(), entry.path])]);
  }

  function click(entry: FileInfo): void {
    if (entry.kind === 'folder' || props.kind === 'file') return activate(entry);
    setTicked((all) => (all.includes(entry.path) ? all.filter((path) => path !== entry.path) : [...all, entry.path]));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const entry = cursor.item();
    if (event.key !== 'Enter' || !event.shiftKey || !entry) return cursor.onKeyDown(event);
    event.preventDefault();
    click(entry);
  }

  /** A whole path replaces the folder that the box starts with. */
  function onPaste(event: ClipboardEvent): void {
    if (/^(?:~?\/|\w:\\)/.test(event.clipboardData?.getData('text') ?? '') && /[\\/]$/.test(typed())) input.select();
  }

  async function finish(): Promise<void> {
    if (ticked().length > 0) return props.close(ticked());
    const found = await files.resolve(typed());
    if (!found) throw new Error(`There is nothing at ${typed()}. Check the path, or choose from the list.`);
    if (props.kind !== 'logs' && found.kind !== props.kind) throw new Error(`${found.path} is not a ${props.kind}.`);
    props.close([found.path]);
  }

  function actionLabel(): string {
    if (ticked().length > 0) return `${props.action} ${counted(ticked().length, 'file')}`;
    return props.kind === 'file' || prefix() ? props.action : `${props.action} this folder`;
  }

  return (
    <Dialog
      title={props.title}
      width={620}
      onClose={props.close}
      onSubmit={() => {
        const entry = cursor.item();
        if (entry) activate(entry);
        else void attempt(finish);
      }}
      actions={
        <>
          <span class="grow faint">
            <Show
              when={entries().length > MOST_SHOWN || listing.value()?.truncated}
              fallback={props.kind === 'logs' && 'Click or Shift+Enter to choose several.'}
            >
              These are the first {formatCount(Math.min(MOST_SHOWN, entries().length))}. Type a name to find the rest.
            </Show>
          </span>
          <Button onClick={() => props.close()}>Cancel</Button>
          <Button variant="primary" onClick={() => void attempt(finish)}>
            {actionLabel()}
          </Button>
        </>
      }
    >
      <div class="row">
        <IconButton
          icon={ArrowUp}
          label="Parent folder"
          disabled={!listing.value()?.parent}
          onClick={() => enter(listing.value()!.parent!)}
        />
        <input
          ref={input}
          autofocus
          class="input mono"
          aria-label="Path"
          aria-expanded="true"
          value={typed()}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
          {...cursor.inputProps}
        />
      </div>
      <div class="path-list">
        <div {...cursor.listProps} aria-label="Files and folders">
          <For each={entries().slice(0, MOST_SHOWN)}>
            {(entry, position) => (
              <div
                class="menu-item"
                {...cursor.optionProps(position)}
                aria-checked={ticked().includes(entry.path) || undefined}
                onClick={() => click(entry)}
                onDblClick={() => entry.kind === 'file' && activate(entry)}
              >
                <span class="menu-icon">
                  {ticked().includes(entry.path) ? <Check /> : entry.kind === 'folder' ? <Folder /> : <FileText />}
                </span>
                <span class="grow truncate">{entry.name}</span>
                <span class="figure muted">{entry.kind === 'file' && formatBytes(entry.size)}</span>
              </div>
            )}
          </For>
        </div>
        <Show
          when={listing.error()}
          fallback={
            !listing.pending() && entries().length === 0 && <p class="empty-state faint">Nothing to choose here.</p>
          }
        >
          <ErrorState title="This folder cannot be listed" text={listing.error()} />
        </Show>
      </div>
    </Dialog>
  );
}

function withSlash(folder: string): string {
  return folder === '' || /[\\/]$/.test(folder) ? folder : folder + (/^\w:\\/.test(folder) ? '\\' : '/');
}

function byRelevance(prefix: string): (a: FileInfo, b: FileInfo) => number {
  const rank = ({ name, kind }: FileInfo): number => (name.toLowerCase() === prefix ? 0 : kind === 'folder' ? 1 : 2);
  const { compare } = new Intl.Collator('en', { numeric: true });
  return (a, b) => rank(a) - rank(b) || compare(a.name, b.name);
}
