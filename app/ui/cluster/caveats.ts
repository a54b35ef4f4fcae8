import { type Accessor, createSignal, onCleanup } from 'solid-js';

const [sources, setSources] = createSignal<Accessor<string[]>[]>([]);

/** Shows the caveats of a query's answer for as long as the calling component lives. */
export function showCaveats(source: Accessor<string[]>): void {
  setSources((all) => [...all, source]);
  onCleanup(() => setSources((all) => all.filter((other) => other !== source)));
}

/** Why the answers that are on the screen now are not exact. */
export const shownCaveats = (): string[] => [...new Set(sources().flatMap((source) => source()))];
