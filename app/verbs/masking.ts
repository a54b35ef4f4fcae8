import type { MaskSettings } from '../log/log.ts';
import { createMasker } from '../review/masker.ts';

type Mask = (text: string) => string;

export function textMask(settings: MaskSettings | undefined): Mask {
  return settings ? createMasker(settings).mask : (text) => text;
}

/**
 * A copy of plain data with each text masked, for a file, which does not pass the dispatcher's mask. Of an `svg`, that
 * is the words and not the drawing.
 */
export function masked<Value>(value: Value, settings: MaskSettings | undefined): Value {
  if (!settings) return value;
  const mask = textMask(settings);
  return JSON.parse(JSON.stringify(value), (key, item: unknown) => {
    if (typeof item !== 'string') return item;
    return key === 'svg' ? maskWords(item, mask) : mask(item);
  }) as Value;
}

function maskWords(svg: string, mask: Mask): string {
  return svg.replace(/(?<=>)[^<]+(?=<\/text>)/g, (words) =>
    mask(words.replace(/&#(\d+);/g, (_, code: string) => String.fromCharCode(Number(code)))).replace(
      /[<>&]/g,
      (sign) => `&#${sign.charCodeAt(0)};`,
    ),
  );
}
