import FileCode from 'lucide-solid/icons/file-code';
import { createMemo, createSignal, For, type JSX, Show } from 'solid-js';
import { findFrames, type Frame } from '../../workspace/source/frames.ts';
import type { SourceFile } from '../../workspace/source/match.ts';
import { Highlighted } from '../records/Highlighted.tsx';
import { useWorkspace } from '../state/app.ts';
import { createQuery } from '../state/query.ts';
import { useAtom } from '../state/use-atom.ts';
import { MenuAt, MenuItem } from '../widgets/Menu.tsx';

/** Log text as `Highlighted` shows it, in which each stack frame that resolves under a source root is a link. */
export function FrameLinks(props: { text: string; field?: string }): JSX.Element {
  const { source } = useWorkspace();
  const rootsChanged = useAtom(source.roots.changed);
  const text = createMemo(() => props.text);
  const resolved = createQuery(async () => {
    rootsChanged();
    const of = text();
    const found = await Promise.all(
      findFrames(of).map(async (frame) => ({ frame, files: await source.finder.match(frame) })),
    );
    return { of, links: found.filter(({ files }) => files.length > 0) };
  });
  const links = createMemo(() => (resolved.value()?.of === text() ? resolved.value()!.links : []));
  return (
    <>
      <For each={links()}>
        {({ frame, files }, at) => (
          <>
            <Highlighted field={props.field} text={text().slice(links()[at() - 1]?.frame.end ?? 0, frame.start)} />
            <FrameLink frame={frame} files={files}>
              <Highlighted field={props.field} text={text().slice(frame.start, frame.end)} />
            </FrameLink>
          </>
        )}
      </For>
      <Highlighted field={props.field} text={text().slice(links().at(-1)?.frame.end ?? 0)} />
    </>
  );
}

/** Asks which file is meant when several fit. */
function FrameLink(props: { frame: Frame; files: SourceFile[]; children: JSX.Element }): JSX.Element {
  const { source } = useWorkspace();
  const [anchor, setAnchor] = createSignal<HTMLElement>();
  const show = (file: SourceFile): Promise<void> => source.show(file, props.frame.line);
  return (
    <>
      <button
        type="button"
        class="link"
        data-tip="Show in the source"
        aria-haspopup={props.files.length > 1 && 'menu'}
        onClick={(event) => (props.files.length > 1 ? setAnchor(event.currentTarget) : void show(props.files[0]!))}
      >
        {props.children}
      </button>
      <Show when={anchor()} keyed>
        {(element) => (
          <MenuAt anchor={element} label="Files that fit" onClose={() => setAnchor()}>
            <For each={props.files}>
              {(file) => (
                <MenuItem icon={FileCode} hint={file.root} onSelect={() => show(file)}>
                  {file.name}
                </MenuItem>
              )}
            </For>
          </MenuAt>
        )}
      </Show>
    </>
  );
}
