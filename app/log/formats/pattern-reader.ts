import type { TimeReader } from '../time/time-reader.ts';
import type { ParsedRecord, RecordReader } from './format.ts';
import { levelCode, levelOf, NO_LEVEL } from './levels.ts';
import { addPairs } from './layout/pairs.ts';
import { firstLine } from './sample.ts';
import { newFields, scalarOf } from './scalar.ts';

const decoder = new TextDecoder();

/** Compiles a user's format, which is matched from the start of a line. Throws a message that says what is wrong. */
export function compilePattern(pattern: string): RegExp {
  const source = pattern.replaceAll('(?P<', '(?<');
  if (!/\(\?<[^=!]/.test(source)) {
    throw new Error(
      'The pattern has no named group. Name what it captures, as in (?<time>\\S+) (?<level>\\w+) (?<message>.*).',
    );
  }
  try {
    return new RegExp(source, 'y');
  } catch (error) {
    throw new Error(`The pattern is not a regular expression: ${(error as Error).message.split(': ').at(-1)}.`);
  }
}

export function fits(pattern: RegExp, line: string): RegExpExecArray | null {
  pattern.lastIndex = 0;
  return pattern.exec(line);
}

/** Reads a format that the user defined. A line that does not fit continues the record before it. */
export function patternReader(source: string, times: TimeReader): RecordReader {
  const pattern = compilePattern(source);
  const timeOf = ({ date, time, timestamp, ts }: Record<string, string | undefined>): number =>
    times.readText([date, time ?? timestamp ?? ts].filter(Boolean).join(' ').trim());

  function parse(text: string): ParsedRecord {
    const line = firstLine(text);
    const match = fits(pattern, line);
    const groups = match?.groups ?? {};
    const message = groups.message ?? groups.msg ?? (line.slice(match?.[0].length).trim() || line);
    const fields = newFields();
    for (const [name, raw] of Object.entries(groups))
      if (raw !== undefined && name !== 'message') fields[name] = scalarOf(raw.trim());
    addPairs(message, fields, Object.keys(groups));
    const timeMs = timeOf(groups);
    const timed = !Number.isNaN(timeMs);
    const logged = groups.time ?? groups.timestamp ?? groups.ts;
    return {
      timeMs: timed ? timeMs : null,
      fraction: timed ? times.fraction() : undefined,
      level: levelOf(groups.level ?? ''),
      event: groups.event ?? null,
      message,
      fields,
      problem: !match ? 'it does not fit the pattern' : !timed && logged ? `"${logged}" is not a time` : undefined,
    };
  }

  return {
    framing: { kind: 'headed' },
    parse,
    head(bytes, start, end, out) {
      const match = fits(pattern, decoder.decode(bytes.slice(start, end)));
      if (!match) return false;
      const level = levelOf(match.groups?.level ?? '');
      out.timeMs = timeOf(match.groups ?? {});
      out.level = level ? levelCode(level) : NO_LEVEL;
      out.messageStart = -1;
      return true;
    },
  };
}
