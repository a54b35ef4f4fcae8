import type { JSX } from 'solid-js';
import { AnalysesSection } from '../analyses/AnalysesSection.tsx';
import { FieldsSection } from '../fields/FieldsSection.tsx';
import { SavedSection } from '../filter/SavedSection.tsx';
import { FlagsSection } from '../flags/FlagsSection.tsx';
import { FilesSection } from '../opening/FilesSection.tsx';

export function Sidebar(): JSX.Element {
  return (
    <div class="sidebar-sections">
      <FilesSection />
      <FlagsSection />
      <SavedSection />
      <AnalysesSection />
      <FieldsSection />
    </div>
  );
}
