export { findDistinct, gatherSpans } from './distinct';
export { findDocuments, findLineEnd, findLines, findMessages, passedEscape } from './lines';
export { findLiteral } from './literal';
export { findPairs } from './pairs';
export { passBrackets, passEnd, passQuoted, passRun, pickValues, setShape } from './shapes';
export { findMixedRuns, findWordStarts, gatherAscii } from './hints';
export { findHeaders, readSameMinute } from './repeats';
export { countBytes, lookUpLevels } from './levels';
export { stepTimes, subtractWords } from './steps';
