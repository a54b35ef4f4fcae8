import { LEVELS, type Level } from '../record.ts';
import { DASH, DOT, PLUS, isDigit } from '../time/ascii.ts';
import { WordTable } from '../time/word-table.ts';

/** A level as one byte: its position in `LEVELS` plus one, so that 0 can mean none. */
export const NO_LEVEL = 0;
export const levelCode = (level: Level): number => LEVELS.indexOf(level) + 1;

/** Windows names its levels in its own language. */
const ALIASES: Record<Level, string> = {
  trace: 't v trc trce vrb verb verbose finer finest silly ddebug subdebug trace2 trace3 trace4 d1 d2 d3 d4 d5',
  debug: 'd dbg dbug debu fine debug1 debug2 debug3 debug4 debug5',
  info: 'i n inf information informational notice noti note log config system success http lifecycle informationen informazioni información informações info2 info3 info4',
  warn: 'w wrn war warning deprecation deprecated warnung avertissement advertencia avviso aviso warn2 warn3 warn4',
  error: 'e err erro eror severe exception fail failure fehler erreur errore error2 error3 error4',
  fatal:
    'f c a ftl fata crt crit critical alert emerg emergency panic pani dpanic assert kritisch critique fatal2 fatal3 fatal4',
};

const WORDS = new WordTable(
  LEVELS.flatMap((level) => [level, ...ALIASES[level].split(' ')].map((word) => [word, levelCode(level)] as const)),
);

/** For each way of numbering levels, the lowest number of trace, debug, info, warn, error and fatal. */
const SCALES = {
  pino: [10, 20, 30, 40, 50, 60],
  python: [1, 10, 20, 30, 40, 50],
  opentelemetry: [1, 5, 9, 13, 17, 21],
  azure: [0, 1, 1, 2, 3, 4],
  monolog: [100, 100, 200, 300, 400, 500],
  google: [100, 100, 200, 400, 500, 600],
  log4j: [5000, 10_000, 20_000, 30_000, 40_000, 50_000],
};
const SYSLOG = (['fatal', 'fatal', 'fatal', 'error', 'warn', 'info', 'info', 'debug'] as const).map(levelCode);
const WINDOWS = (['info', 'fatal', 'error', 'warn', 'info', 'trace'] as const).map(levelCode);

/** `priority` is syslog's facility and severity in one number. With no scale, a number's size tells which is meant. */
export type LevelScale = keyof typeof SCALES | 'priority' | 'windows';

/** The code of the level that these bytes spell, as a word, a letter or a number. */
export function levelAt(bytes: Uint8Array, start: number, end: number, scale?: LevelScale): number {
  if (start >= end || !isDigit(bytes[start]!)) {
    // Go's slog writes a level between two others as `INFO+2`.
    const between = end - start > 5 && (bytes[end - 2] === PLUS || bytes[end - 2] === DASH) && isDigit(bytes[end - 1]!);
    return WORDS.get(bytes, start, between ? end - 2 : bytes[end - 1] === DOT ? end - 1 : end) ?? NO_LEVEL;
  }
  if (end - start > 5) return NO_LEVEL;
  let number = 0;
  for (let at = start; at < end; at++) {
    if (!isDigit(bytes[at]!)) return NO_LEVEL;
    number = number * 10 + bytes[at]! - 48;
  }
  if (scale === 'windows') return WINDOWS[number] ?? NO_LEVEL;
  if (scale === 'priority' || (!scale && number < 8)) return SYSLOG[number & 7]!;
  const lowest = SCALES[scale ?? (number < 100 ? 'pino' : number < 1000 ? 'monolog' : 'log4j')];
  let code = lowest.length;
  while (code > NO_LEVEL && number < lowest[code - 1]!) code--;
  return code;
}

const BY_STATUS = (['info', 'info', 'info', 'warn', 'error'] as const).map(levelCode);

/** The code of the level that an HTTP status implies: 5xx is an error and 4xx a warning. */
export function statusLevel(bytes: Uint8Array, start: number, end: number): number {
  return end - start === 3 ? (BY_STATUS[bytes[start]! - 49] ?? NO_LEVEL) : NO_LEVEL;
}

const encoder = new TextEncoder();

/** The level that a value spells: `Information`, `eror`, `W`, `30`. */
export function levelOf(value: string | number, scale?: LevelScale): Level | null {
  const bytes = encoder.encode(String(value).trim());
  return LEVELS[levelAt(bytes, 0, bytes.length, scale) - 1] ?? null;
}
