import type { FieldValue } from '../record.ts';
import type { TimeReader } from '../time/time-reader.ts';
import type { Finding } from './choice.ts';
import { JSON_DIALECTS } from './json-dialects.ts';
import { nextObject } from './json-framing.ts';
import { jsonFields } from './json-lines.ts';
import { roleKeysFor } from './role-keys.ts';
import { framedTexts, type Start } from './sample.ts';

type Fields = Record<string, FieldValue>;

const RECORDS_STUDIED = 24;
const ARRAY = /^(?:(?:```|\/\/|#).*\r?\n)*\s*\[\s*(?:\{\s*["}]|\]\s*$)/;
/** An export or an API's answer: one object with the records in an array. */
const ENCLOSURE =
  /^\s*\{[^[]{0,2000}?"(?:records|events|logEvents|entries|logs|items|data|value|results?|hits|messages|rows)"\s*:\s*\[(?=\s*\{)/i;

/** `name` is a dialect that the user chose. */
export function detectJson(start: Start, times: TimeReader, name?: string): Finding | undefined {
  const finding = (records: Fields[], braced: boolean, dataStart = 0): Finding => {
    const has = (key: string): boolean => records.filter((fields) => key in fields).length > records.length / 2;
    const dialect =
      JSON_DIALECTS.find((each) => each.name === name) ?? JSON_DIALECTS.find(({ signature }) => signature.every(has))!;
    const keys = roleKeysFor(records, times, dialect.keys);
    const plan = { kind: 'json', keys, dialect: dialect.name, braced, enclosed: dataStart > 0 } as const;
    return { name: braced && dialect.name === 'jsonl' ? 'json' : dialect.name, plan, dataStart };
  };
  const objects = (from: number): string[] =>
    framedTexts(
      { next: (bytes, at, to, atEnd, out) => nextObject(bytes, at, to, atEnd, out, false) },
      start.bytes.subarray(from),
      start.whole,
      RECORDS_STUDIED,
    );

  const opening = new TextDecoder().decode(start.bytes.subarray(0, 4096));
  if (ARRAY.test(opening)) return finding(parsed(objects(0)), true);
  const enclosure = ENCLOSURE.exec(opening)?.[0];
  if (enclosure && !/"(?:time|timestamp|ts|msg|message|level)"/.test(enclosure) && objects(0).length <= 1) {
    const dataStart = new TextEncoder().encode(enclosure).length;
    return finding(parsed(objects(dataStart)), true, dataStart);
  }

  const candidates = start.lines.filter(({ text }) => /^\s*\{\s*"/.test(text));
  const records = parsed(candidates.slice(0, RECORDS_STUDIED).map(({ text }) => text));
  const overLines = /^\s*\{/.test(opening) && !jsonFields(start.lines[0]?.text ?? '');
  const braced = overLines || name === 'json' ? objects(0) : [];
  if (name === 'json' || (braced[0] !== undefined && jsonFields(braced[0]))) return finding(parsed(braced), true);

  // A banner or a panic's stack can outnumber the records around it.
  const share = candidates.length / start.lines.length;
  const likely = share >= 0.5 || (share >= 0.1 && candidates[0] === start.lines[0]);
  const cutShort = !start.whole && start.lines.length === 1;
  return name !== undefined || (likely && (records.length > 0 || cutShort)) ? finding(records, false) : undefined;
}

function parsed(texts: string[]): Fields[] {
  return texts.map(jsonFields).filter((fields) => fields !== undefined);
}
