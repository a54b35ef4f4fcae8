import { pairValue } from '../formats/pairs.ts';
import { scalarOf, verbatim } from '../formats/scalar.ts';
import type { Block } from './block.ts';
import { headsOfLines } from './line-heads.ts';
import { FIRST_DECODER_TAG, PARSE_TAG, type Spans } from './spans.ts';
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

/** Finds a field in text that is a header and then a message with `key=value` pairs. */
export function spansInText(block: Block, messageStarts: Uint16Array, field: string): Spans {
  const { headerFields = [], headerValue = scalarOf } = block.reader;
  const position = headerFields.indexOf(field);
  if (position >= 0) {
    const spansAt = block.kernels.allocate(block.rows * 12);
    headsOfLines(block, false, { position, spansAt });
    return { spansAt, decoders: [field === 'message' ? verbatim : headerValue] };
  }
  if (field === 'message') return { spansAt: messageSpans(block, messageStarts), decoders: [verbatim] };
  return pairSpans(block, messageStarts, field);
}
