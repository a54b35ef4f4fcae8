import * as z from 'zod';
import type { Pattern } from '../../log/log.ts';
import { LEVELS } from '../../log/record.ts';
import type { Pane, Viewer } from '../../workspace/viewer.ts';

const orderSchema = z.enum(['common', 'severe', 'rare', 'new']);
type Order = z.infer<typeof orderSchema>;

const severity = ({ level }: Pattern): number => (level === null ? -1 : LEVELS.indexOf(level));

export const ORDERS: { value: Order; label: string; compare: (a: Pattern, b: Pattern) => number }[] = [
  { value: 'common', label: 'Common', compare: (a, b) => b.count - a.count },
  { value: 'severe', label: 'Severe', compare: (a, b) => severity(b) - severity(a) },
  { value: 'rare', label: 'Rare', compare: (a, b) => a.count - b.count },
  { value: 'new', label: 'New', compare: (a, b) => b.firstIndex - a.firstIndex },
];

export const orderPane = (view: Viewer): Pane<Order> => view.pane('patterns', orderSchema.catch('common'));
