import { Assumed, type TimeReader } from '../../time/time-reader.ts';
import type { Layout } from './layout.ts';
import { LayoutMatcher } from './layout-matcher.ts';
import { levelOf } from '../levels.ts';
import { NO_FIT, seekTime } from './line-scan.ts';
import type { SampleLine } from '../sample.ts';

// In these parts, `%` stands for the name that a column gets from its position, and each line is an alternative.
const BRACKETED = '{%:bracketed}~';
const WORD = '{%} ';
const LEVEL_WORD = '{level}~';
const LEVEL_LETTERS = '{level:letter} ~\n[{level:letter}]~\n{level:letter}|\n{level:letter}! ';
const ATTACHED_LEVELS = '{logger}[{level}]~\n[{thread:text}/{level}]~\n{logger}:{level}:\n{logger}.{level}: ';
const LOGGERS = '{logger}[{pid:number}]: \n{logger}: \n{logger} - \n{logger} : ';
/** Levels to some loggers, but seldom in a column that nothing names. */
const EVERYDAY_WORD = /^\W?(?:https?|HTTP|[Ss]ystem|[Cc]onfig|[Ss]uccess|[Ee]xception)\b/;
/** A level and then a date, or logfmt's time: another program's header, however few lines have it. */
const SURE_HEADER = /^(?:\[?\{level\}?[^%]*|(?:time|ts)="?)\{time\}/;
const MAX_BANNER_LINES = 150;
const MAX_COLUMNS = 12;
const LINES_STUDIED = 60;

const decoder = new TextDecoder();

const leading = (template: string): boolean => /^[^\s{]?\{time/.test(template);
/** A continuation would hardly fit it by chance. */
const isFirm = (template: string): boolean => leading(template) || template.includes('{level');

/** Works out a layout for text in no known format: where the time is, then the level, then where the message starts. */
export function inferLayout(lines: SampleLine[], times: TimeReader): Layout {
  const start = timeTemplates(lines, times) ?? [LEVEL_WORD];
  const opening = new LayoutMatcher(nameColumns(start, []), times);
  const rests = lines.flatMap(({ bytes }) =>
    opening.match(bytes, 0, bytes.length) ? [bytes.subarray(opening.end)] : [],
  );
  const stride = Math.ceil(rests.length / LINES_STUDIED);
  const study = new Study(
    rests.filter((_, at) => at % stride === 0),
    times,
  );
  const columns = start.some((template) => template.includes('{level')) ? [] : study.upToLevel();
  columns.push(...study.upToMessage());
  return nameColumns(start, columns);
}

/** Whether so many lines with a header are enough to take the other lines for continuations. */
export function startsRecords(headed: boolean[], timed: boolean): boolean {
  const count = headed.filter(Boolean).length;
  const bannerLines = headed.indexOf(true);
  if (count >= headed.length * 0.25 || bannerLines === 0) return count > 0;
  // A time is better evidence than a level, which any line may open with.
  if (timed && count >= 2 && count >= (headed.length - bannerLines) * 0.02) return bannerLines <= MAX_BANNER_LINES;
  return count >= headed.length * 0.05 && bannerLines < 10;
}

/** The ways in which lines lead up to their time, or undefined when too few have one. */
function timeTemplates(lines: SampleLine[], times: TimeReader): string[] | undefined {
  const templates = withoutStrayClocks(lines.map(({ bytes }) => timeTemplate(bytes, times)));
  const counts = new Map<string, number>();
  for (const template of templates) if (template) counts.set(template, (counts.get(template) ?? 0) + 1);
  const ranked = [...counts].sort((a, b) => b[1] - a[1]);
  const timed = templates.filter(Boolean).length;
  const [first] = templates;
  const main = first && leading(first) ? first : ranked[0]?.[0];
  if (!main) return undefined;

  // A continuation may mention a time too, so another template needs more than a few lines to speak for it.
  const firm = isFirm(main);
  const fewest = timed * (firm ? 0.3 : 0.05);
  const others = ranked.filter(([template, count]) => {
    if (template === main || template.startsWith(' ')) return false;
    if (SURE_HEADER.test(template)) return true;
    if (firm && template.includes('"') && !main.includes('"')) return false;
    if (template.includes(':epoch') && !main.includes(':epoch')) return false;
    return count >= fewest || (leading(template) && template.includes('{time}'));
  });
  const chosen = [main, ...others.slice(0, 3).map(([template]) => template)];
  const share = templates.filter((template) => template && chosen.includes(template)).length / lines.length;
  // Where many lines open with a level and have no time, the times in the others are part of their messages.
  if (main.includes('%') && countFits(lines, [LEVEL_WORD], times) > lines.length * Math.max(0.5, share * 1.3))
    return undefined;
  if (!firm && timed >= lines.length * 0.98) {
    // Every line has a time, so one whose columns differ is a record all the same.
    return [
      ...chosen,
      `{prefix:${main.includes(':epoch') ? 'seekEpoch' : 'seek'}}${main.slice(main.indexOf('{time'))}`,
    ];
  }
  return share >= 0.25 ||
    (firm &&
      startsRecords(
        templates.map((template) => template === main),
        true,
      ))
    ? chosen
    : undefined;
}

function countFits(lines: SampleLine[], layout: Layout, times: TimeReader): number {
  const matcher = new LayoutMatcher(layout, times);
  return lines.filter(({ bytes }) => matcher.match(bytes, 0, bytes.length)).length;
}

/** Among lines with dates, a bare time of day far into a line is no header. */
function withoutStrayClocks(templates: (string | undefined)[]): (string | undefined)[] {
  const dated = templates.filter((template) => template && isFirm(template) && !template.includes(':clock')).length;
  if (dated < templates.length / 10) return templates;
  return templates.map((template) => (template?.includes(':clock') && !leading(template) ? undefined : template));
}

function timeTemplate(bytes: Uint8Array, times: TimeReader): string | undefined {
  if (/^[IWEF]\d{4}(?:\d\d){0,2} \d\d:/.test(decoder.decode(bytes.subarray(0, 13)))) return '{level:letter}{time}~';
  const writtenAt = seekTime(times, bytes, 0, bytes.length, false);
  const written = times.assumed & Assumed.date ? '{time:clock}' : '{time}';
  if (writtenAt === 0) return `${written}~`;
  const epochAt = seekTime(times, bytes, 0, writtenAt === NO_FIT ? bytes.length : writtenAt, true);
  if (writtenAt === NO_FIT && epochAt === NO_FIT) return undefined;
  const time = epochAt === NO_FIT ? written : '{time:epoch}';
  const before = decoder.decode(bytes.subarray(0, epochAt === NO_FIT ? writtenAt : epochAt));
  if (/^(?:time|ts)="?$/.test(before)) return `${before}${time}~`;
  const prefix = before.replace(/\[[^[\]]*\]|[^\s[|(",;=<]+|\s+/g, (token) => {
    if (token.trim() === '') return ' ';
    const [, opener, word = '', closer] = /^(\[?) *([A-Za-z]+) *([\]>:]?)$/.exec(token) ?? [];
    if (word.length > 2 && word.length < 12 && levelOf(word)) return opener ? '[{level}~' : `{level}${closer}`;
    if (word.length === 1 && word === word.toUpperCase() && levelOf(word)) return `${opener}{level:letter}${closer}`;
    return token[0] === '[' ? '{%:bracketed}' : '{%}';
  });
  return `${prefix.replaceAll('~ ', '~')}${time}~`;
}

/** What is left of the sample's lines after the columns that have been taken from them. */
class Study {
  constructor(
    private rests: Uint8Array[],
    private readonly times: TimeReader,
  ) {}

  /** Takes the columns up to a level that most lines have in the same place, or none. */
  upToLevel(): string[] {
    return this.upTo(
      () =>
        (this.share(EVERYDAY_WORD) < 0.5 ? this.take(LEVEL_WORD, 0.7) : undefined) ??
        this.take(LEVEL_LETTERS, 0.95) ??
        this.take(ATTACHED_LEVELS, 0.9),
      () => this.takeColumn() ?? this.take(WORD, 0.9),
    );
  }

  /** Takes the columns that are plainly no part of the message: delimited ones, and any that lead to a logger's name. */
  upToMessage(): string[] {
    const columns: string[] = [];
    for (let column; columns.length < MAX_COLUMNS && (column = this.takeColumn());) columns.push(column);
    const toLogger = this.upTo(
      () => this.takeLogger(),
      () =>
        this.takeColumn() ??
        (this.share(/^(?:\S*[\d.@/:_-]|[A-Z][a-z]{2} +\d)/) >= 0.7 ? this.take(WORD, 0.9) : undefined),
    );
    const context = toLogger.length > 0 && this.take(BRACKETED, 0.95);
    return [...columns, ...toLogger, ...(context ? [context] : [])];
  }

  private upTo(landmark: () => string | undefined, filler: () => string | undefined): string[] {
    const { rests } = this;
    for (const columns: string[] = []; columns.length < MAX_COLUMNS;) {
      const found = landmark();
      if (found) return [...columns, found];
      const column = filler();
      if (!column) break;
      columns.push(column);
    }
    this.rests = rests;
    return [];
  }

  private takeLogger(): string | undefined {
    if (this.share(/^(?:\S+:|\S+ +[-:])(?:\s|$)/) >= 0.9) return this.take(LOGGERS, 0.9);
    // A dotted name, or one that is padded into a column.
    return this.share(/^[A-Za-z_]\w*(?:(?:\.|::)[\w$]+)+ |^\S+  /) >= 0.95 ? this.take('{logger} ', 0.9) : undefined;
  }

  private takeColumn(): string | undefined {
    const delimited = (mark: string): string | undefined =>
      this.share(new RegExp(`^(?:[^ =${mark}]* ){0,3}[^ =${mark}]* *[${mark}]`)) >= 0.9
        ? this.take(`{%:text}${mark}~`, 0.9)
        : undefined;
    return this.take(BRACKETED, 0.9) ?? delimited('|') ?? delimited('\t');
  }

  /** Takes a part if it fits enough of the lines. */
  private take(part: string, fewest: number): string | undefined {
    const matcher = new LayoutMatcher([part.replaceAll('%', '').split('\n')], this.times);
    const ends = this.rests.map((bytes) => (matcher.match(bytes, 0, bytes.length) ? matcher.end : 0));
    if (ends.filter((end) => end > 0).length < Math.max(1, ends.length * fewest)) return undefined;
    this.rests = this.rests.map((bytes, at) => bytes.subarray(ends[at]));
    return part;
  }

  private share(pattern: RegExp): number {
    return (
      this.rests.filter((bytes) => pattern.test(decoder.decode(bytes.subarray(0, 160)))).length / this.rests.length
    );
  }
}

/** The first column in brackets is `source`, as it mostly names a thread or a component; the others are numbered. */
function nameColumns(start: string[], columns: string[]): Layout {
  const number = (template: string, from: number): string => template.replaceAll('%', () => `field${++from}`);
  let count = Math.max(...start.map((template) => template.split('%').length - 1));
  const source = columns.indexOf(BRACKETED);
  const parts = columns.map((column, at) => {
    const named = at === source ? column.replace('%', 'source') : number(column, column.includes('%') ? count++ : 0);
    return [...named.split('\n'), ''];
  });
  return [start.map((template) => number(template, 0)), ...parts];
}
