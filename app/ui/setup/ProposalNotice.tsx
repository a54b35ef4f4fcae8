import { type JSX, Show, Suspense } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { useAtom } from '../state/use-atom.ts';
import { lazyNamed } from '../widgets/lazy-named.ts';

const ProposalBanner = lazyNamed(() => import('./ProposalBanner.tsx'), 'ProposalBanner');

export function ProposalNotice(): JSX.Element {
  const waiting = useAtom(useWorkspace().proposals.waiting);
  return (
    <Suspense>
      <Show when={waiting()} keyed>
        {(proposal) => <ProposalBanner proposal={proposal} />}
      </Show>
    </Suspense>
  );
}
