export { findDistinct, gatherSpans } from './distinct';
export { findDocuments, findLineEnd, findLines, findMessages, passedEscape } from './lines';
export { findLiteral } from './literal';
export { findPairs } from './pairs';
export {
  passAmong,
  passBrackets,
  passEnd,
  passFixed,
  passQuoted,
  passRun,
  passWord,
  pickValues,
  setShape,
} from './shapes';
export { findMixedRuns, findWordStarts, gatherAscii } from './hints';
export { readClocks } from './clock';
export { countBytes, lookUpLevels } from './levels';
export { stepTimes, subtractWords } from './steps';
