import FileCode from 'lucide-solid/icons/file-code';
import Maximize2 from 'lucide-solid/icons/maximize-2';
import X from 'lucide-solid/icons/x';
import { createMemo, type JSX, Show } from 'solid-js';
import { CodeView } from '../source/CodeView.tsx';
import { pickRoot } from '../source/actions.ts';
import { useWorkspace } from '../state/app.ts';
import { createQuery } from '../state/query.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import type { GraphState } from './state.ts';

/** The class of the selected node, or else of the current step's. */
export function NodeSource(props: { state: GraphState }): JSX.Element {
  const workspace = useWorkspace();
  const { source } = workspace;
  const { selected, model, path, at, change } = props.state;
  const rootsChanged = useAtom(source.roots.changed);
  const fqn = createMemo(
    () => (selected() ?? model().graph.nodes.find(({ id }) => id === path()?.steps[at()]?.node))?.className,
  );
  const text = createQuery(() => (rootsChanged() && fqn() ? source.read({ fqn: fqn() }) : undefined));
  return (
    <>
      <div class="toolbar">
        <FileCode class="faint" />
        <span class="truncate grow mono" data-tip={text.value()?.file.name}>
          {text.value()?.file.name.split('/').at(-1) ?? fqn() ?? 'Source'}
        </span>
        <Show when={text.value()}>
          {(read) => (
            <IconButton
              small
              icon={Maximize2}
              label="Show in the Source tab"
              onClick={() => void source.show(read().file, read().line)}
            />
          )}
        </Show>
        <IconButton small icon={X} label="Hide the source" onClick={() => change({ source: false })} />
      </div>
      <Show
        when={text.value()}
        fallback={
          <div class="graph-card">
            <p class="graph-note">{text.error() ?? (fqn() ? '' : 'Select a node that has a class.')}</p>
            <Show when={text.error()}>
              <div>
                <Button small onClick={() => void attempt(() => pickRoot(workspace))}>
                  Add a source root
                </Button>
              </div>
            </Show>
          </div>
        }
      >
        {(read) => <CodeView text={read()} />}
      </Show>
    </>
  );
}
