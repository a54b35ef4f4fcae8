import Folder from 'lucide-solid/icons/folder';
import FolderX from 'lucide-solid/icons/folder-x';
import Plus from 'lucide-solid/icons/plus';
import X from 'lucide-solid/icons/x';
import { For, type JSX } from 'solid-js';
import type { NamedPath } from '../../workspace/source/project-paths.ts';
import { useWorkspace } from '../state/app.ts';
import { IconButton } from '../widgets/Button.tsx';
import { Section } from '../widgets/Pane.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { pickRoot } from './actions.ts';

export function RootList(props: { roots: NamedPath[] }): JSX.Element {
  const workspace = useWorkspace();
  const add = (
    <IconButton small icon={Plus} label="Add a source root" onClick={() => void attempt(() => pickRoot(workspace))} />
  );
  return (
    <Section title="Source roots" class="source-roots" spot="project:roots" actions={add}>
      <For each={props.roots}>
        {(root) => (
          <div class="side-item" data-tone={root.state === 'granted' ? undefined : 'warning'}>
            <span title={root.state === 'failed' ? root.problem : root.path}>
              {root.state === 'granted' ? <Folder /> : <FolderX />}
              <span class="truncate grow">{root.written}</span>
              <span class="side-figure">
                {{ granted: '', offered: 'not allowed', failed: 'unreadable' }[root.state]}
              </span>
            </span>
            <span class="side-actions">
              <IconButton
                small
                icon={X}
                label={`Remove ${root.written}`}
                onClick={() => void attempt(() => workspace.source.roots.remove(root.written))}
              />
            </span>
          </div>
        )}
      </For>
    </Section>
  );
}
