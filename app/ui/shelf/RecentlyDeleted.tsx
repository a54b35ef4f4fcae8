import History from 'lucide-solid/icons/rotate-ccw-clock';
import { For, type JSX, onMount, Show } from 'solid-js';
import type { Deleted, Shelf } from '../../workspace/shelf.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { Dialog, showDialog } from '../widgets/Dialog.tsx';
import { EmptyState, ErrorNotice } from '../widgets/States.tsx';
import { createSubmission } from '../widgets/submission.ts';
import { attempt } from '../widgets/Toasts.tsx';
import './shelf.css';

const WHEN = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' });

export interface BinOptions<Item> {
  /** Restoring takes a namesake's place, instead of being refused. */
  swap?: boolean;
  /** A few words that tell versions of one name apart. */
  describe?: (item: Item) => string;
  onRestored?: (item: Item) => unknown;
}

export const binTitle = ({ noun }: { noun: string }): string => `Recently deleted ${noun.replace(/is$/, 'e')}s`;

export function showRecentlyDeleted<Item extends { name: string }>(
  shelf: Shelf<Item>,
  options: BinOptions<Item> = {},
): Promise<void> {
  return showDialog((close) => <RecentlyDeleted {...options} shelf={shelf} close={close} />);
}

function RecentlyDeleted<Item extends { name: string }>(
  props: BinOptions<Item> & { shelf: Shelf<Item>; close: () => void },
): JSX.Element {
  const { shelf, swap, describe, onRestored, close } = props;
  const deleted = useAtom(shelf.deleted);
  const submission = createSubmission(close);
  onMount(() => void attempt(() => shelf.listDeleted()));

  async function restore({ id }: Deleted<Item>): Promise<void> {
    const item = await shelf.restore(id, { swap });
    await onRestored?.(item);
  }

  return (
    <Dialog title={binTitle(shelf)} width={520} onClose={close}>
      <Show
        when={deleted().length > 0}
        fallback={
          <EmptyState
            icon={History}
            title="Nothing here"
            text={`Any ${shelf.noun} that is deleted or replaced waits here, on this machine.`}
          />
        }
      >
        <ErrorNotice text={submission.error()} />
        <ul class="bin">
          <For each={deleted()}>
            {(entry) => (
              <li class="row">
                <div class="grow">
                  <p class="truncate">{entry.item.name}</p>
                  <p class="field-note truncate">
                    {[WHEN.format(entry.deletedMs), describe?.(entry.item)].filter(Boolean).join(' · ')}
                  </p>
                </div>
                <Button
                  small
                  aria-label={`Restore ${entry.item.name}`}
                  onClick={() => submission.submit(() => restore(entry))}
                >
                  Restore
                </Button>
              </li>
            )}
          </For>
        </ul>
        <Show when={swap}>
          <p class="field-note">If another {shelf.noun} has the same name, the two swap places.</p>
        </Show>
      </Show>
    </Dialog>
  );
}
