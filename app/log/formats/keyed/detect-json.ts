import type { FieldValue } from '../../record.ts';
import type { TimeReader } from '../../time/time-reader.ts';
import { carriedKeysOf } from './carried-lines.ts';
import type { Finding, JsonPlan } from '../choice.ts';
import { JSON_DIALECTS } from './json-dialects.ts';
import { nextObject } from './json-framing.ts';
import { jsonFields } from './json-lines.ts';
import { roleKeysFor, splitTimeOf, zoneIn } from './role-keys.ts';
import { countHeaders, enclosesData, framedRecords, type Start } from '../sample.ts';
import { LEVEL_KEYS, MESSAGE_KEYS, TIME_KEYS } from './well-known-keys.ts';

type Fields = Record<string, FieldValue>;

const RECORDS_STUDIED = 24;
const ARRAY = /^(?:(?:```|\/\/|#).*\r?\n)*\s*\[\s*(?:\{\s*["}]|\]\s*$)/;
/** One or two names, such as a file's or a pod's, and then an object. A time or a level there is a text log's header. */
const PREFIXED =
  /^(?![^{]*(?:\d:\d\d:\d\d|\b(?:[A-Z]{4,}|debug|info|warn|error)\b[\]:]? ))[A-Za-z./][^\s{]*(?: [^\s{]+)? ?(\{\s*".*)/;
/** An export or an API's answer: one object with the records in an array. */
const ENCLOSURE =
  /^\s*\{[^[]{0,2000}?"(?:records|events|logEvents|entries|logs|items|data|value|results?|hits|messages|rows)"\s*:\s*\[(?=\s*\{)/i;

/** `name` is a dialect that the user chose. */
export function detectJson(start: Start, times: TimeReader, name?: string): Finding | undefined {
  const finding = (records: Fields[], braced: boolean, dataStart = 0, prefixed = false): Finding => {
    const has = (key: string): boolean => records.filter((fields) => key in fields).length > records.length / 2;
    const dialect =
      JSON_DIALECTS.find((each) => each.name === name) ?? JSON_DIALECTS.find(({ signature }) => signature.every(has))!;
    const keys = roleKeysFor(records, times, dialect.keys);
    const messageKey = keys.message.find(has);
    const isLevelled = dialect.refine?.part === 'level' || keys.defaultLevel || keys.level.some(has);
    const messages = messageKey === undefined || isLevelled ? [] : records.map((fields) => fields[messageKey] ?? '');
    const plan: JsonPlan = {
      kind: 'json',
      keys,
      splitTime: splitTimeOf(records, keys, times),
      dialect: dialect.name,
      braced: braced || (dialect.spansLines ?? false),
      enclosed: dataStart > 0,
      prefixed,
      hinted: messages.length > 0,
      carriedKeys: carriedKeysOf(messages, times),
    };
    const zone = zoneIn(keys.time.find(has) ?? '');
    return { name: braced && dialect.name === 'jsonl' ? 'json' : dialect.name, plan, dataStart, times: zone };
  };
  const objects = (from: number): string[] =>
    framedRecords(
      { next: (bytes, at, to, atEnd, out) => nextObject(bytes, at, to, atEnd, out, false) },
      start.bytes.subarray(from),
      start.whole,
      RECORDS_STUDIED,
    ).map(({ text }) => text);

  const opening = new TextDecoder().decode(start.bytes.subarray(0, 4096));
  if (ARRAY.test(opening)) return finding(parsed(objects(0)), true);
  const enclosure = ENCLOSURE.exec(opening)?.[0];
  if (enclosure && !/"(?:time|timestamp|ts|msg|message|level)"/.test(enclosure) && objects(0).length <= 1) {
    const dataStart = new TextEncoder().encode(enclosure).length;
    return finding(parsed(objects(dataStart)), true, dataStart);
  }

  const prefixed = start.lines.flatMap(({ text }) => PREFIXED.exec(text)?.[1] ?? []);
  if (prefixed.length >= start.lines.length * 0.6) {
    const behind = parsed(prefixed.slice(0, RECORDS_STUDIED));
    if (behind.filter(isLogged).length > behind.length / 2) return finding(behind, false, 0, true);
  }

  const candidates = start.lines.filter(({ text }) => /^\s*\{\s*"/.test(text));
  const records = parsed(candidates.slice(0, RECORDS_STUDIED).map(({ text }) => text));
  const overLines = /^\s*\{/.test(opening) && !jsonFields(start.lines[0]?.text ?? '');
  const braced = overLines || name === 'json' ? objects(0) : [];
  if (name === 'json' || (braced[0] !== undefined && jsonFields(braced[0]))) return finding(parsed(braced), true);

  // A banner or a panic's stack can outnumber the records around it, and a text log can be full of the JSON it dumps.
  const share = candidates.length / start.lines.length;
  const logged = records.filter(isLogged).length > records.length / 2;
  const leads = candidates[0] === start.lines[0];
  const likely = logged
    ? share >= 0.5 || (share >= 0.1 && (leads || candidates.length > countHeaders(start.lines)))
    : leads
      ? share >= 0.1
      : share >= 0.5 && !enclosesData(start.lines);
  const spansLines = start.lines.some(
    ({ text }, at) => /^\{\s*".*[,[{]\s*$/.test(text) && /^\s*"/.test(start.lines[at + 1]?.text ?? ''),
  );
  const cutShort = !start.whole && start.lines.length === 1;
  return name !== undefined || (likely && (records.length > 0 || cutShort)) ? finding(records, spansLines) : undefined;
}

/** A logger wrote it: it has two of a time, a level and a message. */
export function isLogged(fields: Fields): boolean {
  return [TIME_KEYS, LEVEL_KEYS, MESSAGE_KEYS].filter((keys) => keys.some((key) => key in fields)).length >= 2;
}

function parsed(texts: string[]): Fields[] {
  return texts.map(jsonFields).filter((fields) => fields !== undefined);
}
