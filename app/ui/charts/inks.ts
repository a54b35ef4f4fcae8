import { createSignal } from 'solid-js';
import type { Colour } from '../../workspace/reports/palette.ts';

const [resolved, setResolved] = createSignal(new Map<Colour, string>());
const forget = (): void => void setResolved(new Map());
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', forget);
new MutationObserver(forget).observe(document.documentElement, { attributeFilter: ['data-theme'] });

/** Gives a colour token as a canvas needs it. Reading this accessor follows the theme. */
export function inks(): (ink: Colour) => string {
  const known = resolved();
  return (ink) => {
    if (!known.has(ink)) {
      const probe = document.body.appendChild(document.createElement('span'));
      probe.style.cssText = `color: var(--${ink}); forced-color-adjust: none`;
      known.set(ink, getComputedStyle(probe).color);
      probe.remove();
    }
    return known.get(ink)!;
  };
}
