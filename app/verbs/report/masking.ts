// A file does not pass the dispatcher's mask, so what goes into one is masked here.
import type { MaskSettings } from '../../log/log.ts';
import { createMasker } from '../../review/masker.ts';

export function textMask(settings: MaskSettings | undefined): (text: string) => string {
  return settings ? createMasker(settings).mask : (text) => text;
}

/** A copy of plain data with each text masked. A picture is left alone: it is drawn from what is already masked. */
export function masked<Value>(value: Value, settings: MaskSettings | undefined): Value {
  if (!settings) return value;
  const mask = textMask(settings);
  return JSON.parse(JSON.stringify(value), (key, item: unknown) =>
    typeof item === 'string' && key !== 'svg' ? mask(item) : item,
  ) as Value;
}
