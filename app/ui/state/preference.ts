import { type Accessor, createSignal } from 'solid-js';

const PREFIX = 'inquest.v1.';

/** A choice about how the window looks. It is in `localStorage` so that the first paint already has it. */
export function createPreference<Value extends string | number | boolean>(
  name: string,
  fallback: Value,
): [Accessor<Value>, (value: Value) => void] {
  const stored = localStorage.getItem(PREFIX + name);
  const read = (text: string): unknown =>
    typeof fallback === 'string' ? text : typeof fallback === 'number' ? Number(text) || fallback : text === 'true';
  const [value, setValue] = createSignal(stored === null ? fallback : (read(stored) as Value));
  return [
    value,
    (next) => {
      setValue(() => next);
      try {
        localStorage.setItem(PREFIX + name, String(next));
      } catch {
        // With a full disk the choice still holds until the window closes, and the store reports the disk.
      }
    },
  ];
}
