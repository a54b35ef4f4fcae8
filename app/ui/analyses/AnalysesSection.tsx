import ListChecks from 'lucide-solid/icons/list-checks';
import ListPlus from 'lucide-solid/icons/list-plus';
import Ellipsis from 'lucide-solid/icons/ellipsis';
import Pencil from 'lucide-solid/icons/pencil';
import { For, type JSX } from 'solid-js';
import type { Analysis } from '../../workspace/analyses.ts';
import { itemCommands, shelfCommands, ShelfItems } from '../shelf/ShelfItems.tsx';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { IconButton } from '../widgets/Button.tsx';
import { Menu, MenuItem } from '../widgets/Menu.tsx';
import { Section } from '../widgets/Pane.tsx';
import { attempt } from '../widgets/Toasts.tsx';

const edit = async (analysis?: Analysis): Promise<void> => (await import('./AnalysisEditor.tsx')).showEditor(analysis);
const run = async (analysis: Analysis): Promise<void> => (await import('./AnalysisRun.tsx')).showRun(analysis);

export function AnalysesSection(): JSX.Element {
  const { analyses } = useWorkspace();
  const all = useAtom(analyses.all);
  const group = 'Analyses';
  registerCommands(() => [
    { group, title: 'New analysis…', icon: ListPlus, run: () => edit() },
    ...all().flatMap((analysis) => [
      { group, title: `Run ${analysis.name}`, hint: analysis.description, icon: ListChecks, run: () => run(analysis) },
      { group, title: `Edit ${analysis.name}`, icon: Pencil, run: () => edit(analysis) },
      ...itemCommands(analyses, { group, name: analysis.name }),
    ]),
    ...shelfCommands(analyses, { group }),
  ]);

  return (
    <Section
      title={group}
      actions={<IconButton small icon={ListPlus} label="New analysis" onClick={() => void attempt(() => edit())} />}
    >
      <For each={all()} fallback={<p class="side-note">Save steps to run them again.</p>}>
        {(analysis) => (
          <div class="side-item">
            <button
              type="button"
              data-tip={analysis.description || undefined}
              onClick={() => void attempt(() => run(analysis))}
            >
              <ListChecks />
              <span class="truncate">{analysis.name}</span>
            </button>
            <span class="side-actions">
              <Menu small icon={Ellipsis} label={`More for ${analysis.name}`}>
                <MenuItem icon={Pencil} onSelect={() => edit(analysis)}>
                  Edit…
                </MenuItem>
                <ShelfItems shelf={analyses} name={analysis.name} />
              </Menu>
            </span>
          </div>
        )}
      </For>
    </Section>
  );
}
