import { pairValue } from '../formats/layout/pairs.ts';
import { scalarOf, unescaped, verbatim } from '../formats/scalar.ts';
import { BACKSLASH, LINE_FEED } from '../time/ascii.ts';
import type { Block } from './block.ts';
import type { WantedField } from './header-shapes.ts';
import { headsOfLines } from './line-heads.ts';
import { FIRST_DECODER_TAG, PARSE_TAG, type Spans } from './spans.ts';
import { NO_MESSAGE } from './tasks.ts';

const encoder = new TextEncoder();

function leaveUnknownToParse(spans: Uint32Array, messageStarts: Uint16Array): void {
  for (let row = messageStarts.indexOf(NO_MESSAGE); row >= 0; row = messageStarts.indexOf(NO_MESSAGE, row + 1)) {
    spans[row * 3] = spans[row * 3 + 1] = 0;
    spans[row * 3 + 2] = PARSE_TAG;
  }
}

function messageSpans({ kernels, rows, startsAt, endsAt, reader }: Block, messageStarts: Uint16Array): number {
  const spansAt = kernels.allocate(rows * 12);
  const stop = reader.isQuoted ? BACKSLASH : LINE_FEED;
  const offsetsAt = kernels.store(messageStarts);
  kernels.call.findMessages(startsAt, endsAt, offsetsAt, rows, stop, FIRST_DECODER_TAG, spansAt);
  leaveUnknownToParse(kernels.words(spansAt, rows * 3), messageStarts);
  return spansAt;
}

function pairSpans(block: Block, messageStarts: Uint16Array, field: string): Spans {
  const { kernels, rows } = block;
  const spansAt = kernels.allocate(rows * 12);
  const key = encoder.encode(field);
  const messagesAt = messageSpans(block, messageStarts);
  kernels.call.findPairs(messagesAt, rows, kernels.store(key), key.length, FIRST_DECODER_TAG, spansAt);
  leaveUnknownToParse(kernels.words(spansAt, rows * 3), messageStarts);
  return { spansAt, decoders: [pairValue] };
}

/** Finds fields in text that is a header and then a message with `key=value` pairs. */
export class TextFields {
  private readonly inHeader = new Map<string, WantedField>();

  /** The header's fields among `expected` are all found at once, when the first is asked for. */
  constructor(
    private readonly block: Block,
    private readonly messageStarts: Uint16Array,
    private readonly expected: string[],
  ) {}

  spansOf(field: string): Spans {
    const { block, messageStarts } = this;
    const { headerFields = [], headerValue = scalarOf, isQuoted } = block.reader;
    if (!headerFields.includes(field)) {
      return field === 'message'
        ? { spansAt: messageSpans(block, messageStarts), decoders: [verbatim] }
        : pairSpans(block, messageStarts, field);
    }
    if (!this.inHeader.has(field)) {
      const names = [...new Set([field, ...this.expected])].filter(
        (name) => headerFields.includes(name) && !this.inHeader.has(name),
      );
      for (const name of names)
        this.inHeader.set(name, { position: headerFields.indexOf(name), spans: new Uint32Array(block.rows * 3) });
      headsOfLines(
        block,
        false,
        names.map((name) => this.inHeader.get(name)!),
      );
    }
    return {
      spansAt: block.kernels.store(this.inHeader.get(field)!.spans),
      decoders: [field !== 'message' ? headerValue : isQuoted ? unescaped : verbatim],
    };
  }
}
