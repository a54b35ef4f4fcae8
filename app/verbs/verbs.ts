import * as listed from './verb-list.ts';
import type { Verb } from './verb.ts';

/** By name. */
export const VERBS: Verb<unknown>[] = Object.values(listed).sort((a, b) => (a.name < b.name ? -1 : 1));
