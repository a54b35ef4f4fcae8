import type { JSX } from 'solid-js';
import { setTheme, theme, type Theme } from '../state/layout.ts';
import { type Choice, Segmented } from '../widgets/Field.tsx';

const THEMES: Choice<Theme>[] = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

export function AppearanceSection(): JSX.Element {
  return (
    <div class="row">
      <span class="grow settings-label">Theme</span>
      <Segmented label="Theme" value={theme()} options={THEMES} onChange={setTheme} />
    </div>
  );
}
