import Bookmark from 'lucide-solid/icons/bookmark';
import BookmarkPlus from 'lucide-solid/icons/bookmark-plus';
import Trash from 'lucide-solid/icons/trash';
import { For, type JSX } from 'solid-js';
import { type Scope, scopeSchema, WHOLE_LOG } from '../../workspace/scope.ts';
import { isSame } from '../../workspace/view.ts';
import { askWhich } from '../shell/Palette.tsx';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { askText } from '../widgets/ask-text.tsx';
import { IconButton } from '../widgets/Button.tsx';
import { confirmAction } from '../widgets/Dialog.tsx';
import { Section } from '../widgets/Pane.tsx';
import { attempt, toast } from '../widgets/Toasts.tsx';

type Saved = Scope & { name: string };

export function SavedSection(): JSX.Element {
  const { savedFilters, view } = useWorkspace();
  const open = useLog();
  const saved = useAtom(savedFilters.value);
  const isEverything = (): boolean => isSame(open.view().scope, WHOLE_LOG);
  const apply = (filter: Saved): Promise<void> => view.narrow(scopeSchema.parse(filter));
  const put = (filter: Saved): Promise<void> =>
    savedFilters.update((all) => [...all.filter(({ name }) => name !== filter.name), filter]);

  async function save(): Promise<void> {
    const { scope } = open.view();
    const hint = scope.from !== null || scope.to !== null ? 'The time range is saved with it.' : undefined;
    const name = await askText({
      title: 'Save this filter',
      label: 'Name',
      action: 'Save',
      value: open.shown().text.slice(0, 60),
      hint,
    });
    if (!name) return;
    const replacing = { title: `Replace “${name}”?`, text: 'A saved filter has this name already.', action: 'Replace' };
    if (!saved().some((other) => other.name === name) || (await confirmAction(replacing)))
      await put({ name, ...scope });
  }

  async function remove(filter: Saved): Promise<void> {
    await savedFilters.update((all) => all.filter(({ name }) => name !== filter.name));
    toast(`Deleted “${filter.name}”.`, { action: { label: 'Undo', run: () => put(filter) } });
  }

  registerCommands(() => [
    {
      group: 'Filter',
      title: 'Save this filter…',
      icon: BookmarkPlus,
      keys: 's',
      asks: true,
      disabled: isEverything(),
      whyNot: 'There is nothing to save yet. Press / to filter, or T to set a time range.',
      run: save,
    },
    {
      group: 'Filter',
      title: 'Delete a saved filter…',
      icon: Trash,
      disabled: saved().length === 0,
      run: () =>
        askWhich(
          'filter',
          saved().map((filter) => ({ title: filter.name, hint: filter.where, icon: Trash, run: () => remove(filter) })),
        ),
    },
    ...saved().map((filter) => ({
      group: 'Saved',
      title: filter.name,
      icon: Bookmark,
      hint: filter.where,
      run: () => apply(filter),
    })),
  ]);

  return (
    <Section
      title="Saved"
      actions={
        <IconButton
          small
          icon={BookmarkPlus}
          label="Save this filter"
          keys="s"
          disabled={isEverything()}
          onClick={() => void attempt(save)}
        />
      }
    >
      <For each={saved()} fallback={<p class="side-note">Save a filter to use it again.</p>}>
        {(filter) => (
          <div class="side-item" aria-current={isSame(scopeSchema.parse(filter), scopeSchema.parse(open.view().scope))}>
            <button
              type="button"
              data-tip={filter.where || undefined}
              onClick={() => void attempt(() => apply(filter))}
            >
              <Bookmark />
              <span class="truncate">{filter.name}</span>
            </button>
            <span class="side-actions">
              <IconButton
                small
                icon={Trash}
                label={`Delete ${filter.name}`}
                onClick={() => void attempt(() => remove(filter))}
              />
            </span>
          </div>
        )}
      </For>
    </Section>
  );
}
