export { findDistinct, gatherSpans } from './distinct';
export { findLineEnd, findLines, joinDocuments } from './lines';
export { findLiteral } from './literal';
export { findPairs } from './pairs';
export { matchShapes, pickValues } from './shapes';
export { findMixedRuns, findWordStarts, gatherAscii } from './hints';
export { findHeaders, readSameMinute } from './repeats';
