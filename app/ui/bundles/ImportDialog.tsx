import { createSignal, For, type JSX } from 'solid-js';
import { CATEGORIES, type Category } from '../../workspace/bundles/categories.ts';
import type { Arrival, Plan } from '../../workspace/bundles/merge.ts';
import type { Verified } from '../../workspace/bundles/read.ts';
import type { LogSource } from '../../workspace/log-request.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { useWorkspace } from '../state/app.ts';
import { showDialog } from '../widgets/Dialog.tsx';
import { SwitchField } from '../widgets/Field.tsx';
import { counted } from '../widgets/figures.ts';
import { FormDialog } from '../widgets/FormDialog.tsx';
import { toast } from '../widgets/Toasts.tsx';
import { Facts } from './BundleFacts.tsx';

const LISTED = 4;
const LABELS: Record<Category, string> = {
  GRAPHS: 'Charts',
  REPORTS: 'Reports and walks',
  VIEW: 'Filters and focuses',
  FLAGS: 'Flags',
};

export async function showImportDialog({ bundles }: Workspace, source: LogSource): Promise<void> {
  const bundle = await bundles.verify(source);
  const plan = await bundles.preview(bundle);
  await showDialog((close) => <ImportDialog bundle={bundle} plan={plan} close={close} />);
}

function describe(arrivals: Arrival[]): string {
  const lines = arrivals.slice(0, LISTED).map(({ name, as, skipped }) => {
    if (skipped) return `${name} (skipped: ${skipped})`;
    return as ? `${name}, as “${as}”` : name;
  });
  if (arrivals.length > LISTED) lines.push(`and ${arrivals.length - LISTED} more`);
  return lines.join('\n') || 'None in this bundle';
}

function ImportDialog({ bundle, plan, close }: { bundle: Verified; plan: Plan; close: () => void }): JSX.Element {
  const { bundles } = useWorkspace();
  const newIn = (category: Category): number => plan[category].filter(({ skipped }) => !skipped).length;
  const [chosen, setChosen] = createSignal(CATEGORIES.filter(newIn));
  const total = (): number => chosen().reduce((sum, category) => sum + newIn(category), 0);

  async function merge(): Promise<void> {
    await bundles.merge(bundle, chosen());
    toast(`Imported ${counted(total(), 'item')} from ${bundle.facts.fileName}.`);
  }

  return (
    <FormDialog
      title={`Import from ${bundle.facts.fileName}`}
      action={`Import ${counted(total(), 'item')}`}
      width={600}
      disabled={total() === 0}
      close={close}
      onSubmit={merge}
    >
      <Facts facts={bundle.facts} />
      <div class="stack bundle-categories">
        <For each={CATEGORIES}>
          {(category) => (
            <SwitchField
              label={LABELS[category]}
              hint={describe(plan[category])}
              disabled={newIn(category) === 0}
              checked={chosen().includes(category)}
              onChange={(on) =>
                setChosen(on ? [...chosen(), category] : chosen().filter((other) => other !== category))
              }
            />
          )}
        </For>
      </div>
      <p class="muted">Nothing of yours is replaced.</p>
    </FormDialog>
  );
}
