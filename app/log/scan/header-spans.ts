import type { Head } from '../formats/format.ts';
import { pairValue } from '../formats/pairs.ts';
import { scalarOf, verbatim } from '../formats/scalar.ts';
import type { Block } from './block.ts';
import { FIRST_DECODER_TAG, MISSING_TAG, PARSE_TAG, type Spans } from './spans.ts';
import { NO_MESSAGE } from './tasks.ts';

const encoder = new TextEncoder();

function messageSpans({ kernels, rows, startsAt, endsAt }: Block, messageStarts: Uint16Array): number {
  const spansAt = kernels.allocate(rows * 12);
  const spans = kernels.words(spansAt, rows * 3).fill(0);
  const starts = kernels.words(startsAt, rows);
  const ends = kernels.words(endsAt, rows);
  for (let row = 0; row < rows; row++) {
    if (messageStarts[row] === NO_MESSAGE) {
      spans[row * 3 + 2] = PARSE_TAG;
    } else {
      const start = starts[row]! + messageStarts[row]!;
      spans[row * 3] = start;
      spans[row * 3 + 1] = kernels.call.findLineEnd(start, ends[row]!);
      spans[row * 3 + 2] = FIRST_DECODER_TAG;
    }
  }
  return spansAt;
}

function pairSpans(block: Block, messageStarts: Uint16Array, field: string): Spans {
  const { kernels, rows } = block;
  const spansAt = kernels.allocate(rows * 12);
  const key = encoder.encode(field);
  const messagesAt = messageSpans(block, messageStarts);
  kernels.call.findPairs(messagesAt, rows, kernels.store(key), key.length, FIRST_DECODER_TAG, spansAt);
  const spans = kernels.words(spansAt, rows * 3);
  for (let row = messageStarts.indexOf(NO_MESSAGE); row >= 0; row = messageStarts.indexOf(NO_MESSAGE, row + 1)) {
    spans[row * 3 + 2] = PARSE_TAG;
  }
  return { spansAt, decoders: [pairValue] };
}

function headerSpans(block: Block, messageStarts: Uint16Array, position: number): number {
  const { kernels, reader, rows, fileShift } = block;
  const spansAt = messageSpans(block, messageStarts);
  const spans = kernels.words(spansAt, rows * 3);
  const { starts } = block;
  const head: Head = { timeMs: NaN, level: 0, messageStart: -1 };
  for (let row = 0; row < rows; row++) {
    const start = starts[row]!;
    const read =
      spans[row * 3 + 2] !== PARSE_TAG &&
      reader.head?.(kernels.bytes, start, spans[row * 3 + 1]!, head, start + fileShift);
    const found = read ? reader.headerSpans : undefined;
    const present = found !== undefined && found[position * 2]! >= 0;
    spans[row * 3] = present ? found[position * 2]! : 0;
    spans[row * 3 + 1] = present ? found[position * 2 + 1]! : 0;
    spans[row * 3 + 2] = present ? FIRST_DECODER_TAG : found ? MISSING_TAG : PARSE_TAG;
  }
  return spansAt;
}

/** Finds a field in text that is a header and then a message with `key=value` pairs. */
export function spansInText(block: Block, messageStarts: Uint16Array, field: string): Spans {
  const { headerFields = [], headerValue = scalarOf } = block.reader;
  const position = headerFields.indexOf(field);
  if (position >= 0) {
    return {
      spansAt: headerSpans(block, messageStarts, position),
      decoders: [field === 'message' ? verbatim : headerValue],
    };
  }
  if (field === 'message') return { spansAt: messageSpans(block, messageStarts), decoders: [verbatim] };
  return pairSpans(block, messageStarts, field);
}
