import { atom, type ReadableAtom } from 'nanostores';
import { describeFailure } from '../../../protocol/failure.ts';
import type { Core } from '../core.ts';
import { bindingTo, describeBinding, fitOf } from '../reports/binding.ts';
import { maskedScope } from '../reports/masked-scope.ts';
import { parsePlainly } from '../reports/report.ts';
import { createShelf, type Shelf } from '../shelf.ts';
import { isSame } from '../view.ts';
import { movedOn, type Pointing } from './pointing.ts';
import { type Panes, showInPane, shownInPane } from './step-panes.ts';
import { isLasting } from './targets.ts';
import { isOfRecord, type Step, viewAt, type Walk, walkSchema } from './walk.ts';

export interface Playing {
  walk: Walk;
  /** Of the step, from 0. */
  position: number;
  /** What of the step could not be shown, and why. */
  problems: string[];
}

export interface Walks {
  readonly shelf: Shelf<Walk>;
  readonly playing: ReadableAtom<Playing | null>;
  /** Binds it to the open log and stores it. Its namesake goes to the bin. */
  save(walk: Omit<Walk, 'log'>): Promise<void>;
  /** Changes a stored walk, which stays bound to its log. */
  adjust(name: string, change: (walk: Walk) => Partial<Walk>): Promise<void>;
  /** Adds a step of what is shown and lit now, to a walk of the open log or to a new one. */
  record(name: string, caption: string): Promise<void>;
  /** Resolves when the step is on screen. */
  play(name: string, position?: number, signal?: AbortSignal): Promise<Playing>;
  end(): void;
}

export function createWalks(parts: Core & Panes & { pointing: Pointing }): Walks {
  const { logs, view, pointing } = parts;
  const shelf = createShelf(parts, { key: 'walks', noun: 'walk', schema: walkSchema });
  const playing = atom<Playing | null>(null);
  let stepping = new AbortController();
  logs.current.listen(end);

  function end(): void {
    stepping.abort(movedOn());
    if (playing.get()) pointing.clear();
    playing.set(null);
  }

  async function save(draft: Omit<Walk, 'log'>): Promise<void> {
    const walk = parsePlainly(walkSchema, { ...draft, log: await bindingTo(logs.require()) });
    if (!isSame(shelf.find(walk.name), walk)) await shelf.save(walk);
  }

  async function adjust(name: string, change: (walk: Walk) => Partial<Walk>): Promise<void> {
    const walk = shelf.require(name);
    await shelf.save(parsePlainly(walkSchema, { ...walk, ...change(walk) }), { adjustment: true });
  }

  async function record(name: string, caption: string): Promise<void> {
    const { tab, scope, selected } = view.current.get();
    const pane = await shownInPane(tab, parts);
    const targets = pointing.lit.get().filter(({ target }) => isLasting(target));
    const filter = maskedScope(scope, await parts.loadProjectMask());
    const step: Step = { caption, view: { tab, filter, record: selected, ...pane }, targets };
    const old = shelf.find(name);
    if (old?.log && (await fitOf(old.log, logs.require())) === 'other') {
      throw new Error(`"${name}" was made on ${describeBinding(old.log)}. Open that log to add to it.`);
    }
    const walk = { name, ...old, log: await bindingTo(logs.require()), steps: [...(old?.steps ?? []), step] };
    await shelf.save(parsePlainly(walkSchema, walk), { adjustment: true });
  }

  async function play(name: string, position = 0, outer?: AbortSignal): Promise<Playing> {
    const walk = shelf.require(name);
    const step = walk.steps[position];
    if (!step) throw new Error(`"${name}" has no step ${position + 1}: it has ${walk.steps.length}.`);
    stepping.abort(movedOn());
    stepping = new AbortController();
    const signal = AbortSignal.any([stepping.signal, ...(outer ? [outer] : [])]);
    const isHistorical = (await fitOf(walk.log, logs.require())) === 'other';
    signal.throwIfAborted();
    // Back returns to where the user was before the walk.
    const options = { replace: playing.get() !== null };
    const problems = isHistorical
      ? [
          `This walk was made on ${describeBinding(walk.log!)}. Its captions are historical, and its records are not shown.`,
        ]
      : [];
    playing.set({ walk, position, problems: [...problems] });
    pointing.clear();

    const wanted = viewAt(walk, position);
    const { tab, filter, record: selected } = wanted;
    const note = (error: unknown): void => void problems.push(describeFailure(error).message);
    await view.show({ tab, selected: isHistorical ? null : selected }, options);
    await view
      .show({ scope: isHistorical ? { ...filter, from: null, to: null } : filter }, { replace: true })
      .catch(note);
    signal.throwIfAborted();
    await showInPane(wanted, parts).catch(note);
    const spots = step.targets.filter(({ target }) => isLasting(target) && !(isHistorical && isOfRecord(target)));
    problems.push(...(await pointing.light(spots, { signal, lenient: true })));
    const shown = { walk, position, problems };
    playing.set(shown);
    return shown;
  }

  return { shelf, playing, save, adjust, record, play, end };
}
