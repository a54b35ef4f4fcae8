import type { FieldValue } from '../../log/record.ts';

const VALUE_CHARS = 200;

/** A value as a list shows it. */
export const written = (value: FieldValue): string =>
  value === null ? 'no value' : String(value).slice(0, VALUE_CHARS) || '""';
