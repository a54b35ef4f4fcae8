import { type Accessor, createSignal } from 'solid-js';
import { createPreference } from './preference.ts';

export type Theme = 'system' | 'light' | 'dark';

const narrowQuery = matchMedia('(width < 1100px)');
const [isNarrow, setNarrow] = createSignal(narrowQuery.matches);
narrowQuery.addEventListener('change', ({ matches }) => setNarrow(matches));

/** A narrow window has room for one side at a time. */
const [narrowSide, setNarrowSide] = createPreference<'sidebar' | 'assistant' | 'none'>('narrow-side', 'assistant');

function createSide(name: 'sidebar' | 'assistant'): [Accessor<boolean>, (open: boolean) => void] {
  const [isOpen, setOpen] = createPreference<boolean>(`open.${name}`, true);
  const isShown = (): boolean => (isNarrow() ? narrowSide() === name : isOpen());
  return [isShown, (open) => open !== isShown() && (isNarrow() ? setNarrowSide(open ? name : 'none') : setOpen(open))];
}

export const [isSidebarOpen, setSidebarOpen] = createSide('sidebar');
export const [isAssistantOpen, setAssistantOpen] = createSide('assistant');
export const [theme, setTheme] = createPreference<Theme>('theme', 'system');
