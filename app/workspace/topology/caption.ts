import type { Activity } from './activity.ts';
import { isQuiet, whyExcluded } from './coverage.ts';
import type { GraphNode } from './graph.ts';

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

export interface Caption {
  text: string;
  /** Follows the text, in its level's colour. */
  alarm?: { text: string; level: 'error' | 'warn' };
}

const figure = (count: number): string => (count < 10_000 ? count.toLocaleString('en') : COMPACT.format(count));
const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

/** The line under a node's title, short enough for its box. */
export function captionOf(node: GraphNode, activity: Activity | undefined): Caption {
  const logged = activity?.nodes.get(node.id);
  if (!logged) return { text: isQuiet(node, activity) ? 'silent' : (whyExcluded(node) ?? '') };
  const { records, errors, warnings } = logged;
  const text = `${figure(records)} · `;
  if (errors > 0) return { text, alarm: { text: counted(errors, 'error'), level: 'error' } };
  if (warnings > 0) return { text, alarm: { text: counted(warnings, 'warning'), level: 'warn' } };
  return { text: counted(records, 'record') };
}
