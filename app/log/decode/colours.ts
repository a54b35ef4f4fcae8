import type { TextStep } from './rewrite.ts';

export const ESCAPE = 0x1b;
/** How a code starts inside Docker's JSON. */
export const CODE_IN_JSON = '\\u001b[';

/* oxlint-disable no-control-regex -- escape sequences are made of control characters */
const SEQUENCE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-B])/g;
const UNFINISHED_SEQUENCE = /\x1b(?:\[[0-?]*[ -/]*|\][^\x07\x1b\n]*\x1b?|[()])?$/;
/** An escaped backslash is matched too, so that the text after it is not taken for a code. */
const IN_JSON = /(\\\\)|\\u001[bB]\[[0-?]*[A-Za-z]/g;
const UNFINISHED_IN_JSON = /\\+(?:u(?:0(?:0(?:1(?:[bB](?:\[[0-?]*)?)?)?)?)?)?$/;

export const colourStep = (): TextStep => removing((text) => text.replace(SEQUENCE, ''), UNFINISHED_SEQUENCE);

/** For a container's output, whose codes Docker has escaped. */
export const escapedColourStep = (): TextStep => removing((text) => text.replace(IN_JSON, '$1'), UNFINISHED_IN_JSON);

function removing(remove: (text: string) => string, unfinished: RegExp): TextStep {
  let held = '';
  return (part) => {
    const text = held + part;
    held = unfinished.exec(text.slice(-2048))?.[0] ?? '';
    return remove(text.slice(0, text.length - held.length));
  };
}
