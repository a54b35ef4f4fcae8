import Copy from 'lucide-solid/icons/copy';
import FileCode from 'lucide-solid/icons/file-code';
import FolderPlus from 'lucide-solid/icons/folder-plus';
import RefreshCw from 'lucide-solid/icons/refresh-cw';
import { createMemo, For, type JSX, Match, Show, Switch } from 'solid-js';
import type { SourceText } from '../../workspace/source/source.ts';
import { useApp } from '../state/app.ts';
import { createQuery } from '../state/query.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { counted } from '../widgets/figures.ts';
import { Pane } from '../widgets/Pane.tsx';
import { EmptyState, ErrorState, LoadingState, Notice } from '../widgets/States.tsx';
import { attempt, copyText } from '../widgets/Toasts.tsx';
import { CodeView } from './CodeView.tsx';
import { reloads, reloadSource } from './commands.ts';
import { FileFinder } from './FileFinder.tsx';
import { pickRoot } from './actions.ts';
import { RootList } from './RootList.tsx';
import './source.css';

export function SourceTab(): JSX.Element {
  const { workspace, link } = useApp();
  const { source } = workspace;
  const rootsChanged = useAtom(source.roots.changed);
  const connection = useAtom(link.state);
  const shown = useAtom(source.shown);

  const stage = createMemo(() => [rootsChanged(), connection().status, reloads()]);
  const path = createMemo(() => shown()?.path);
  const roots = createQuery(() => stage() && source.roots.list());
  const files = createQuery(() => stage() && source.finder.list());
  const text = createQuery(() => (stage() && path() !== undefined ? source.read({ file: path() }) : undefined));
  const offered = (): string[] => (roots.value() ?? []).flatMap((root) => (root.state === 'offered' ? root.path : []));
  const addRoot = (): Promise<void> => attempt(() => pickRoot(workspace));

  const reload = (): void => reloadSource(workspace);

  return (
    <Switch>
      <Match when={connection().status !== 'connected'}>
        <EmptyState
          icon={FileCode}
          title="Source needs the helper"
          text="Run `inquest`, and this window reconnects by itself."
        />
      </Match>
      <Match when={roots.value()?.length === 0}>
        <EmptyState
          icon={FileCode}
          title="No source yet"
          text="Add the folder of the code that wrote this log. Its stack frames then become links, and Claude can read it."
        >
          <Button variant="primary" icon={FolderPlus} onClick={() => void addRoot()}>
            Add a source root
          </Button>
        </EmptyState>
      </Match>
      <Match when={roots.value()}>
        {(all) => (
          <div class="source">
            <Pane name="source-files" label="Source files" edge="right" size={224} min={150} max={520}>
              <FileFinder list={files.value() ?? { files: [], truncated: [] }} />
              <RootList roots={all()} />
            </Pane>
            <div class="source-main">
              <For each={offered()}>
                {(folder) => (
                  <Notice
                    actions={
                      <Button small onClick={() => void attempt(() => source.roots.add(folder))}>
                        Allow
                      </Button>
                    }
                  >
                    The project names <code>{folder}</code> as source, which is outside its folder. Allowing it lets
                    Claude read it too.
                  </Notice>
                )}
              </For>
              <Switch>
                <Match when={text.error() ?? files.error()}>
                  {(error) => (
                    <ErrorState title="The source could not be read" text={error()}>
                      <Button onClick={reload}>Try again</Button>
                    </ErrorState>
                  )}
                </Match>
                <Match when={text.value()}>
                  {(read) => (
                    <ShownFile
                      text={{ ...read(), line: read().file.path === path() ? shown()?.line : undefined }}
                      onReload={reload}
                    />
                  )}
                </Match>
                <Match when={path()}>
                  <LoadingState text="Reading the file" />
                </Match>
                <Match when>
                  <EmptyState icon={FileCode} title="Choose a file" text="Or follow a stack frame in a record." />
                </Match>
              </Switch>
            </div>
          </div>
        )}
      </Match>
    </Switch>
  );
}

function ShownFile(props: { text: SourceText; onReload: () => void }): JSX.Element {
  const { source } = useApp().workspace;
  const suffix = (): string => (props.text.line ? `:${props.text.line}` : '');
  return (
    <>
      <div class="toolbar">
        <span class="truncate grow mono" title={props.text.file.path}>
          {props.text.file.name}
          <span class="faint">{suffix()}</span>
        </span>
        <span class="side-figure">{counted(props.text.lines.length, 'line')}</span>
        <IconButton
          small
          icon={Copy}
          label="Copy the path"
          onClick={() => void copyText(props.text.file.path + suffix(), 'the path')}
        />
        <IconButton small icon={RefreshCw} label="Read it again" onClick={() => props.onReload()} />
      </div>
      <Show when={(props.text.line ?? 0) > props.text.lines.length}>
        <Notice tone="warning">This file has no line {props.text.line}. The log may be of another version.</Notice>
      </Show>
      <CodeView text={props.text} onLine={(line) => void source.show(props.text.file, line)} />
    </>
  );
}
