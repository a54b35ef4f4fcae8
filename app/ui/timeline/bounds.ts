import type { Scope } from '../../workspace/scope.ts';

export type Bounds = Pick<Scope, 'from' | 'to'>;

export const isBounded = ({ from, to }: Bounds): boolean => from !== null || to !== null;
