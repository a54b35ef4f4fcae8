import { atom, type ReadableAtom } from 'nanostores';
import * as z from 'zod';
import { describeFailure } from '../../../protocol/failure.ts';
import type { Core } from '../core.ts';
import { contains, within } from '../paths.ts';
import { requireProse, type Runbooks } from '../runbooks.ts';
import type { Source } from '../source/source.ts';
import type { Topology } from '../topology/topology.ts';
import { STARTER_IDS, unpackStarter } from './starters.ts';

const KEPT_ANSWERS = 5;

export const proposedItem = z.strictObject({
  kind: z.enum(['sourceRoot', 'graphml', 'runbook', 'logToOpen', 'starter']),
  path: z.string().min(1).max(1024).optional(),
  starter: z.enum(STARTER_IDS).optional(),
  reason: z.string().max(500).optional(),
});
export type ProposedItem = z.infer<typeof proposedItem>;

export interface Item extends ProposedItem {
  /** `impossible` is decided by the app's own check, and the others by the user's answer. */
  outcome: 'waiting' | 'impossible' | 'declined' | 'applied' | 'failed' | 'lapsed';
  problem?: string;
}

export interface Proposal {
  summary: string;
  items: Item[];
}

/** The assistant's offers to set a project up. An offer does nothing until the user accepts an item of it. */
export interface Proposals {
  readonly waiting: ReadableAtom<Proposal | null>;
  /** Latest first. */
  readonly answered: ReadableAtom<Proposal[]>;
  /** Checks each item. One offer can wait at a time. */
  offer(summary: string, items: ProposedItem[]): Promise<Proposal>;
  /** Applies these items of the waiting offer and declines the rest. A starter needs the folder that the user picked. */
  answer(accepted: Item[], starterFolder?: string): Promise<Proposal>;
}

export function createProposals(parts: Core & { topology: Topology; source: Source; runbooks: Runbooks }): Proposals {
  const { projects, files, session, topology, source, runbooks } = parts;
  const waiting = atom<Proposal | null>(null);
  const answered = atom<Proposal[]>([]);

  function close({ summary, items }: Proposal, outcome: Item['outcome']): Proposal {
    const closed = { summary, items: items.map((item) => (item.outcome === 'waiting' ? { ...item, outcome } : item)) };
    answered.set([closed, ...answered.get()].slice(0, KEPT_ANSWERS));
    return closed;
  }

  // Its paths were checked against the project that is being left.
  projects.current.listen(() => {
    const proposal = waiting.get();
    waiting.set(null);
    if (proposal) close(proposal, 'lapsed');
  });

  /** Says nothing of what lies outside the project, not even whether it exists. */
  async function realPathOf({ kind, path = '' }: ProposedItem): Promise<string> {
    const project = projects.current.get();
    if (project?.kind !== 'folder') throw new Error('No project of the user’s is open.');
    const [real = ''] = await files.realPaths([within(project.folder, path)]);
    if (!contains(project.folder, real)) throw new Error('It lies outside the project’s folder.');
    const found = await files.resolve(real);
    if (!found) throw new Error('It does not exist.');
    if (kind === 'sourceRoot' && found.kind !== 'folder') throw new Error('It is not a folder.');
    if ((kind === 'graphml' || kind === 'runbook') && found.kind !== 'file') throw new Error('It is not a file.');
    if (kind === 'runbook') requireProse(real);
    return real;
  }

  async function checked(item: ProposedItem): Promise<Item> {
    try {
      if (item.kind !== 'starter') await realPathOf(item);
      return { ...item, outcome: 'waiting' };
    } catch (error) {
      return { ...item, outcome: 'impossible', problem: describeFailure(error).message };
    }
  }

  async function apply(item: Item, logs: string[], starterFolder?: string): Promise<void> {
    if (item.kind === 'starter') return unpackStarter(parts, item.starter!, starterFolder!);
    const path = await realPathOf(item);
    if (item.kind === 'sourceRoot') await source.roots.add(path);
    else if (item.kind === 'graphml') await topology.graphml.open(path);
    else if (item.kind === 'runbook') await runbooks.add(path);
    else {
      await session.openLog({ sources: [...logs, path].map((each) => ({ kind: 'path', path: each })) });
      logs.push(path);
    }
  }

  return {
    waiting,
    answered,
    async offer(summary, proposed) {
      const items = await Promise.all(proposed.map(checked));
      if (waiting.get()) throw new Error('An offer is waiting already. Ask the user to answer it first.');
      if (items.every(({ outcome }) => outcome === 'impossible')) {
        const problems = items.map(({ path, problem }) => `${path}: ${problem}`).join(' ');
        throw new Error(`Nothing in it can be applied. ${problems} Offer paths inside an open project, or a starter.`);
      }
      waiting.set({ summary, items });
      return { summary, items };
    },
    async answer(accepted, starterFolder) {
      const proposal = waiting.get();
      if (!proposal) throw new Error('That offer is no longer waiting.');
      waiting.set(null);
      const [items, logs]: [Item[], string[]] = [[], []];
      for (const item of proposal.items) {
        try {
          const applies = item.outcome === 'waiting' && accepted.includes(item);
          if (applies) await apply(item, logs, starterFolder);
          items.push(applies ? { ...item, outcome: 'applied' } : item);
        } catch (error) {
          items.push({ ...item, outcome: 'failed', problem: describeFailure(error).message });
        }
      }
      return close({ ...proposal, items }, 'declined');
    },
  };
}
