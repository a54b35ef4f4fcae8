import type { TextStep } from './rewrite.ts';

const ENTRY_START = /\n\n(?=__CURSOR=)/;
/** `NAME=value`; or, for a value with line breaks, the name alone and then eight bytes of length. */
const FIELD = /^([A-Z_][A-Z\d_]*)(?:=(.*)|\n[^]{8}([^]*?)(?=\n[A-Z_][A-Z\d_]*=|\n*$(?![^])))/gm;

/** Writes the entries of `journalctl -o export` as `journalctl -o json` does. */
export function journalExportStep(): TextStep {
  let held = '';
  return (part, caughtUp) => {
    const entries = (held + part).split(ENTRY_START);
    held = caughtUp ? '' : entries.pop()!;
    return entries.map(jsonLine).join('');
  };
}

function jsonLine(entry: string): string {
  const fields = [...entry.matchAll(FIELD)].map(([, name, value, longValue]) => [name, value ?? longValue]);
  return fields.length > 0 ? `${JSON.stringify(Object.fromEntries(fields))}\n` : '';
}
