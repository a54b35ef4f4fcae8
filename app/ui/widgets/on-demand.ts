import { type Accessor, createSignal } from 'solid-js';
import { attempt } from './Toasts.tsx';

/**
 * A library that the first paint can do without; undefined until it has come. It is fetched when it is first read, or
 * at the user's first key or click, so that it is mostly there before it is wanted.
 */
export function onDemand<Library>(load: () => Promise<Library>): Accessor<Library | undefined> {
  const [library, setLibrary] = createSignal<Library>();
  const fetchIt = (): Promise<unknown> => load().then((loaded) => setLibrary(() => loaded));
  // A failure is shown only when the library is needed.
  for (const type of ['keydown', 'pointerdown'])
    addEventListener(type, () => void fetchIt().catch(() => {}), { once: true });
  return () => library() ?? void attempt(fetchIt);
}
