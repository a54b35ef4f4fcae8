// Strings that look drawn at random from both cases of the alphabet. Hexadecimal ids and hashes never do.
import { matchesOf, shift, spansOf, type Span } from './span.ts';

export const MIN_RANDOM_LENGTH = 24;

// `x{n}x*` needs no stack for a run of megabytes, which `x{n,}` does.
const RUN = new RegExp(String.raw`(?<![\w+/-])[\w+/-]{${MIN_RANDOM_LENGTH}}[\w+/-]*={0,2}`, 'g');
const PATH_SEGMENT = new RegExp(String.raw`(?<![\w+-])[\w+-]{${MIN_RANDOM_LENGTH}}[\w+-]*={0,2}`, 'g');
/** A change of character class that words, numbers and camel case make rarely, and random text nearly half the time. */
const BREAK = /[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g;
const HEXADECIMAL = /(?<![A-Za-z\d])(?:0x)?(?:[\da-f]{4,}|[\dA-F]{4,})(?![A-Za-z\d])/g;
const WORD = /[A-Z]?[a-z]{3,}/g;
const PRONOUNCEABLE = /^(?!.*[^aeiouy]{4}).*[aeiouy]/i;
const PUBLIC_PREFIX = /^(?:sha\d{1,3}-|(?:req|msg|toolu|trace|span|chatcmpl)[_-])/i;
const PUBLIC_NAME = /(?:id|hash|digest|checksum|etag|fingerprint|sha-?\d*|md5|h1|trace|span|traceparent)$/i;
const NAME_BEFORE = /([\w-]+)["']?\s?[:=]\s?["']?$/;
const SAMPLE_LENGTH = 512;

function looksRandom(run: string): boolean {
  const sample = run.slice(0, SAMPLE_LENGTH);
  if (!/[A-Z]/.test(sample) || !/[a-z]/.test(sample) || PUBLIC_PREFIX.test(sample)) return false;
  const text = sample.replace(HEXADECIMAL, '-');
  const breaks = text.match(BREAK)?.length ?? 0;
  if (breaks < sample.length * 0.2) return false;
  const words = matchesOf(WORD, text).filter(([word]) => PRONOUNCEABLE.test(word));
  const wordShare = words.reduce((sum, [word]) => sum + word.length, 0) / sample.length;
  return wordShare < (breaks / sample.length) * 1.5;
}

/** Whether a name says that its value identifies something, as `request_id` and `etag` do. */
export function namesAnIdentifier(name: string): boolean {
  return PUBLIC_NAME.test(name.slice(-16));
}

export function randomStrings(text: string): Span[] {
  return spansOf(RUN, text).flatMap((span) => {
    const run = text.slice(span.start, span.end);
    const isPath = /(?:^|\/)[a-z]{3,}\/(?:[a-z]{3,}|v\d)\/|^\/?[a-z]{3,}\//.test(run) && !/[+=]/.test(run);
    if (isPath || !looksRandom(run)) {
      if (!run.includes('/')) return [];
      const segments = spansOf(PATH_SEGMENT, run).filter(({ start, end }) => looksRandom(run.slice(start, end)));
      return segments.map((segment) => shift(segment, span.start));
    }
    const name = NAME_BEFORE.exec(text.slice(Math.max(0, span.start - 20), span.start))?.[1];
    return name && namesAnIdentifier(name) ? [] : [span];
  });
}
