import Sparkles from 'lucide-solid/icons/sparkles';
import { createSignal, For, type JSX, Show } from 'solid-js';
import type { Item, Proposal } from '../../workspace/setup/proposals.ts';
import { STARTERS } from '../../workspace/setup/starters.ts';
import { CommandButton } from '../shell/CommandButton.tsx';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { Segmented } from '../widgets/Field.tsx';
import { toast } from '../widgets/Toasts.tsx';
import { showStarterDialog } from './StarterDialog.tsx';
import './setup.css';

const ACTIONS: Record<Item['kind'], string> = {
  sourceRoot: 'Let Claude read source in',
  graphml: 'Use as the topology',
  runbook: 'Let Claude read the runbook',
  logToOpen: 'Open the log',
  starter: 'Create a project from the starter',
};

const subjectOf = ({ starter, path = '' }: Item): string => (starter ? STARTERS[starter].title : path);

/** It takes no focus and blocks nothing, and each answer starts at No. */
export function ProposalBanner({ proposal }: { proposal: Proposal }): JSX.Element {
  const { proposals } = useWorkspace();
  const [accepted, setAccepted] = createSignal<Item[]>([]);

  async function answer(items: Item[], starterFolder?: string): Promise<void> {
    for (const item of (await proposals.answer(items, starterFolder)).items) {
      if (item.outcome === 'failed') toast(`${subjectOf(item)}: ${item.problem}`, { error: true });
    }
  }

  function apply(): Promise<void> {
    const only = accepted()[0]?.starter;
    return only ? showStarterDialog({ only, unpack: (_, folder) => answer(accepted(), folder) }) : answer(accepted());
  }

  const decide = (item: Item, isYes: boolean): unknown =>
    setAccepted([...accepted().filter((other) => other !== item), ...(isYes ? [item] : [])]);
  registerCommands(() =>
    proposal.items
      .filter(({ outcome }) => outcome === 'waiting')
      .map((item) => ({
        group: 'Assistant',
        title: `Say ${accepted().includes(item) ? 'no' : 'yes'} to the offer: ${ACTIONS[item.kind]} ${subjectOf(item)}`,
        run: () => decide(item, !accepted().includes(item)),
      })),
  );

  return (
    <section class="proposal" aria-label="Claude’s set-up offer">
      <div class="proposal-head">
        <Sparkles />
        <p class="grow" role="status">
          <strong>Claude offers to set this up.</strong> {proposal.summary}
        </p>
        <CommandButton group="Assistant" title="Decline the set-up offer" run={() => answer([])}>
          Decline
        </CommandButton>
        <CommandButton
          variant="primary"
          group="Assistant"
          title="Apply the set-up offer"
          disabled={accepted().length === 0}
          run={apply}
        >
          Apply
        </CommandButton>
      </div>
      <ul>
        <For each={proposal.items}>
          {(item) => (
            <li>
              <p class="grow">
                {ACTIONS[item.kind]} <code>{subjectOf(item)}</code>
                <span class="muted">{item.reason && ` · ${item.reason}`}</span>
              </p>
              <Show when={item.outcome === 'waiting'} fallback={<p class="muted">{item.problem}</p>}>
                <Segmented
                  label={`${ACTIONS[item.kind]} ${subjectOf(item)}`}
                  value={accepted().includes(item) ? 'yes' : 'no'}
                  options={[
                    { value: 'no', label: 'No' },
                    { value: 'yes', label: 'Yes' },
                  ]}
                  onChange={(choice) => decide(item, choice === 'yes')}
                />
              </Show>
            </li>
          )}
        </For>
      </ul>
    </section>
  );
}
