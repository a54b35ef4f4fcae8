import type { FieldValue } from '../../record.ts';
import { Assumed, type TimeReader } from '../../time/time-reader.ts';
import { levelOf } from '../levels.ts';
import type { RoleKeys } from './structured.ts';
import { EVENT_KEYS, LEVEL_KEYS, MESSAGE_KEYS, scaleOf, TIME_KEYS } from './well-known-keys.ts';

type Fields = Record<string, FieldValue>;

export const TIME_NAME = /time|date|stamp|(?:^|[._])(?:ts|when|at)$/i;
export const LEVEL_NAME = /level|severity|lvl|priority|^(?:ebene|stufe|niveau|n[ií]vel|livello)$/i;
export const MESSAGE_NAME = /(?:^|[._@ ])(?:msg|message|text|description|details?|line)$/i;

/** The well-known keys, after any that a dialect names, and before any that the sample suggests where those fail. */
export function roleKeysFor(records: Fields[], times: TimeReader, given: Partial<RoleKeys> = {}): RoleKeys {
  const names = [...new Set(records.flatMap(Object.keys))];
  const mostly = (keys: readonly string[], test: (value: FieldValue) => boolean): boolean =>
    records.filter((fields) => keys.some((key) => key in fields && test(fields[key]!))).length > records.length / 2;
  const withSuggestion = (
    keys: string[],
    usual: RegExp,
    test: (value: FieldValue) => boolean,
    strictTest = test,
  ): string[] => {
    if (mostly(keys, test)) return keys;
    const key =
      names.find((name) => usual.test(name) && mostly([name], test)) ??
      names.find((name) => mostly([name], strictTest));
    return key === undefined ? keys : [...keys, key];
  };

  const isTime = (value: FieldValue): boolean =>
    !Number.isNaN(times.readText(String(value))) && !(times.assumed & Assumed.date);
  const isLevel = (value: FieldValue): boolean => levelOf(String(value)) !== null;
  const isText = (value: FieldValue): boolean => typeof value === 'string';
  // Where 0 is the usual level, the numbers are a verbosity and not syslog's emergency.
  const stated = LEVEL_KEYS.filter((key) => scaleOf(key, names) || !mostly([key], (value) => value === 0));
  // Loggers number their levels in different ways, so a word outranks a number.
  const numbered = stated.filter((key) => mostly([key], (value) => typeof value === 'number'));
  const worded = stated.some((key) => mostly([key], isLevelWord));
  const levelKeys = worded ? [...stated.filter((key) => !numbered.includes(key)), ...numbered] : stated;
  const level = given.defaultLevel
    ? [...(given.level ?? [])]
    : withSuggestion([...(given.level ?? []), ...levelKeys], /^$/, isLevel, isLevelWord);
  const levelKey = level.find((key) => names.includes(key)) ?? '';
  return {
    levelScale: scaleOf(levelKey, names),
    ...given,
    time: withSuggestion(
      [...(given.time ?? []), ...TIME_KEYS],
      TIME_NAME,
      isTime,
      (value) => /\d:\d/.test(String(value)) && isTime(value),
    ),
    level,
    message: withSuggestion([...(given.message ?? []), ...MESSAGE_KEYS], MESSAGE_NAME, isText, () => false),
    event: EVENT_KEYS,
  };
}

/** The keys of a date and a time of day, when the time that would be taken has no date and another key has one. */
export function splitTimeOf([fields]: Fields[], keys: RoleKeys, times: TimeReader): [string, string] | undefined {
  if (!fields) return undefined;
  const names = Object.keys(fields).filter((name) => typeof fields[name] === 'string');
  const reads = (text: string): boolean => !Number.isNaN(times.readText(text));
  const taken = keys.time.find((key) => key in fields && reads(String(fields[key])));
  if (taken === undefined || !(times.assumed & Assumed.date)) return undefined;
  const date = names.find(
    (name) => /date|day/i.test(name) && reads(`${fields[name]} ${fields[taken]}`) && !(times.assumed & Assumed.date),
  );
  return date === undefined ? undefined : [date, taken];
}

/** The zone that the name of a time states: `Time (UTC+2)`, `timestamp_utc`, `CreatedUtc`. */
export function zoneIn(name: string): { zone: string } | undefined {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ');
  const [stated, offset = ''] = /\b(?:utc|gmt)\b(?: ?([+-](?:1[0-4]|0?\d)(?::?[0-5]\d)?)\b)?/i.exec(words) ?? [];
  return stated === undefined ? undefined : { zone: `UTC${offset}` };
}

/** Leaves out the aliases that are also everyday values, such as `success` and `http`. */
export function isLevelWord(value: FieldValue): boolean {
  return (
    /^(?:trace|verbose|debug|info|notice|warn|err|severe|crit|fatal)/i.test(String(value)) &&
    levelOf(String(value)) !== null
  );
}
