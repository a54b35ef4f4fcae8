import { atom, type ReadableAtom } from 'nanostores';
import type { MaskSettings } from '../../log/log.ts';
import type { Core } from '../core.ts';
import { MAX_SPOTS, type Spot, toTarget } from './targets.ts';

export interface Picture {
  /** A `data:` address. */
  address: string;
  width: number;
  height: number;
}

export interface CaptureOptions {
  signal?: AbortSignal;
  mask?: MaskSettings;
  /** For a `model`, a PNG no larger than one reads. For a `page`, as small a file as the browser can make. */
  use: 'model' | 'person' | 'page';
}

/** What only a window can do. */
export interface Stage {
  /** Brings the targets into view together, and gives a sentence on each that it could not. */
  reveal(targets: string[], signal?: AbortSignal): Promise<Map<string, string>>;
  /** A picture of `window`, or of a target. */
  capture(scope: string, options: CaptureOptions): Promise<Picture>;
}

export interface LightOptions {
  signal?: AbortSignal;
  /** Keep those that are lit. */
  add?: boolean;
  /** Light what can be found, instead of refusing all. */
  lenient?: boolean;
}

export interface Pointing {
  /** Numbered from 1, in this order. Any change of the view puts them out. */
  readonly lit: ReadableAtom<Spot[]>;
  attach(stage: Stage): void;
  /** Throws, saying what to do instead, where there is no window. */
  requireStage(): Stage;
  /** Gives why each target that stayed dark did. A refusal leaves the view and the lights as they were. */
  light(spots: Spot[], options?: LightOptions): Promise<string[]>;
  /** One target, or all. */
  clear(target?: string): void;
}

const NONE: Spot[] = [];

export const movedOn = (): Error => new DOMException('The window moved on before this was shown.', 'AbortError');

export function createPointing({ view, logs }: Core): Pointing {
  const lit = atom<Spot[]>([]);
  let stage: Stage | undefined;
  let revealing = new AbortController();
  const putOut = (): void => lit.set(NONE);
  view.current.listen(putOut);
  logs.current.listen(() => clear());

  function requireStage(): Stage {
    if (stage) return stage;
    throw new Error(
      'This needs a window, and scripted mode has none. Cite records by their index instead, or export a report.',
    );
  }

  function clear(target?: string): void {
    if (target !== undefined) return lit.set(lit.get().filter((spot) => spot.target !== toTarget(target)));
    revealing.abort(movedOn());
    putOut();
  }

  async function light(given: Spot[], { signal: outer, add, lenient }: LightOptions = {}): Promise<string[]> {
    const was = { lit: lit.get(), view: view.current.get() };
    const named = given.map((spot) => ({ ...spot, target: toTarget(spot.target) }));
    const spots = [...new Map([...(add ? was.lit : []), ...named].map((spot) => [spot.target, spot])).values()];
    if (spots.length > MAX_SPOTS) throw new Error(`${MAX_SPOTS} things can be lit at once. Clear some first.`);
    revealing.abort(movedOn());
    revealing = new AbortController();
    const signal = AbortSignal.any([revealing.signal, ...(outer ? [outer] : [])]);
    const targets = spots.map(({ target }) => target);
    const missing = await requireStage().reveal(targets, signal);
    signal.throwIfAborted();
    if (missing.size > 0 && !lenient) {
      await view.show(was.view, { replace: true });
      lit.set(was.lit);
      throw new Error(`Nothing new was lit. ${[...missing.values()].join(' ')}`);
    }
    lit.set(spots.filter(({ target }) => !missing.has(target)));
    return [...missing.values()];
  }

  return { lit, light, clear, requireStage, attach: (attached) => void (stage = attached) };
}
