import FileCode from 'lucide-solid/icons/file-code';
import { createMemo, createSignal, For, type JSX, Show } from 'solid-js';
import { describeFailure } from '../../../protocol/failure.ts';
import { baseName } from '../../workspace/paths.ts';
import type { FileList } from '../../workspace/source/finder.ts';
import type { SourceFile } from '../../workspace/source/match.ts';
import { useWorkspace } from '../state/app.ts';
import { useAtom } from '../state/use-atom.ts';
import { formatCount } from '../widgets/figures.ts';
import { createListCursor } from '../widgets/list-cursor.ts';
import { FINDER_ID } from './commands.ts';

const MOST_SHOWN = 200;

/** Finds a file by any words of its path. Enter also takes `file:line`, `:line`, a class or a pasted stack frame. */
export function FileFinder(props: { list: FileList }): JSX.Element {
  const { source } = useWorkspace();
  const shown = useAtom(source.shown);
  const [typed, setTyped] = createSignal('');
  const [failure, setFailure] = createSignal<string>();
  const asked = createMemo(() => /^(?<words>.*?)(?::(?<line>\d*))?$/s.exec(typed().trim())!.groups!);
  const sorted = createMemo(() => props.list.files.toSorted((a, b) => (a.name < b.name ? -1 : 1)));
  const matches = createMemo(() => {
    const words = asked().words!.toLowerCase().split(/\s+/);
    const fitting = sorted().filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
    const startsWell = ({ name }: SourceFile): boolean => baseName(name).toLowerCase().startsWith(words.at(-1)!);
    return [...fitting.filter(startsWell), ...fitting.filter((file) => !startsWell(file))];
  });
  const listed = createMemo(() => matches().slice(0, MOST_SHOWN));
  const cursor = createListCursor(listed, { first: () => (asked().words ? 0 : -1) });
  const line = (): number | undefined => Number(asked().line) || undefined;

  async function submit(): Promise<void> {
    const chosen = cursor.item();
    if (chosen) return source.show(chosen, line());
    const text = typed().trim();
    const isClass = /^[\w$]+(?:\.[\w$]+)*\.[A-Z][\w$.]*$/.test(text);
    const found = await source.read(asked().words ? { [isClass ? 'fqn' : 'file']: text } : { line: line() });
    return source.show(found.file, found.line);
  }

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    if (event.key === 'Enter') submit().catch((error: unknown) => setFailure(describeFailure(error).message));
    else if (event.key === 'Escape') event.currentTarget.blur();
    else cursor.onKeyDown(event);
  }

  return (
    <>
      <div class="source-search">
        <input
          {...cursor.inputProps}
          id={FINDER_ID}
          class="input"
          aria-label="Find a file"
          aria-expanded={listed().length > 0}
          placeholder="File, class or stack frame"
          value={typed()}
          onInput={(event) => {
            setTyped(event.currentTarget.value);
            setFailure();
          }}
          onKeyDown={onKeyDown}
        />
        <p class="field-note" data-error="true" aria-live="polite">
          {failure()}
        </p>
      </div>{' '}
      <div {...cursor.listProps} class="source-files" aria-label="Files" hidden={listed().length === 0}>
        <For each={listed()}>
          {(file, position) => (
            <div
              {...cursor.optionProps(position)}
              class="side-item"
              aria-current={file.path === shown()?.path}
              title={file.path}
              onClick={() => void source.show(file, line())}
            >
              <span>
                <FileCode />
                <span class="truncate source-file-name">{baseName(file.name)}</span>
                <span class="truncate side-figure">{file.name.split('/').slice(0, -1).slice(-2).join('/')}</span>
              </span>
            </div>
          )}
        </For>
      </div>
      <Show when={listed().length === 0}>
        <p class="side-note source-files">
          {failure()
            ? ''
            : typed()
              ? 'No listed file has that name. Enter looks for a class or a frame.'
              : 'The roots hold no file.'}
        </p>
      </Show>
      <Show when={matches().length > MOST_SHOWN || props.list.truncated.length > 0}>
        <p class="side-note">
          {listed().length} of {props.list.truncated.length > 0 ? 'over ' : ''}
          {formatCount(matches().length)} files. Type to narrow them.
        </p>
      </Show>
    </>
  );
}
