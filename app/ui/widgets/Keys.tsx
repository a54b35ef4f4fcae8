import { For, type JSX } from 'solid-js';
import './overlays.css';

export const IS_MAC = navigator.userAgent.includes('Mac');

const NAMES: Record<string, string> = {
  mod: IS_MAC ? '⌘' : 'Ctrl',
  alt: IS_MAC ? '⌥' : 'Alt',
  shift: 'Shift',
  escape: 'Esc',
  enter: 'Enter',
  arrowleft: '←',
  arrowright: '→',
  arrowup: '↑',
  arrowdown: '↓',
};

/** A shortcut such as `mod+k`, as the keys to press. */
export function Keys(props: { keys: string }): JSX.Element {
  return (
    <span class="keys">
      <For each={props.keys.split(/\+(?!$)/)}>
        {(key) => <kbd>{NAMES[key] ?? key.charAt(0).toUpperCase() + key.slice(1)}</kbd>}
      </For>
    </span>
  );
}
