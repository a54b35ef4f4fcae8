import { createPreference } from '../../state/preference.ts';

export const PART_LABELS = { nodes: 'Nodes', fields: 'Fields', raw: 'Raw', around: 'Around it', changes: 'Changes' };
export type Part = keyof typeof PART_LABELS;

export const [chosenPart, choosePart] = createPreference<Part>('detail-part', 'nodes');

/** The parts that a record of this format has, in the order in which they are shown. */
export const partsOf = (format: string | undefined): Part[] =>
  (Object.keys(PART_LABELS) as Part[]).filter((part) => part !== 'nodes' || format === 'fluxtion');
