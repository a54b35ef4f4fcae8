/** A place in source code, as a log or a caller names it. */
export interface Place {
  /** With `/` or `\` between its parts. */
  path: string;
  line?: number;
  /** All of the path must match, as a Java package must. */
  whole?: boolean;
}

/** A stack frame, with where its file and line are written in the text. */
export interface Frame extends Place {
  line: number;
  start: number;
  end: number;
}

/** `at org.x.Lift$Cab.halt(Lift.java:12)`, after any module or class loader. */
const JVM =
  /\bat (?:[\w.@$-]{0,100}\/){0,2}(?<member>[\p{L}\p{N}_$.<>-]{1,400})\((?<link>(?<path>[\p{L}\p{N}_$-]{1,100}\.(?:java|kt|scala|groovy)):(?<line>\d{1,9}))\)/dgu;
const PYTHON = /\bFile \\?"(?<link>(?<path>[^"\n]{1,400}?)\\?", line (?<line>\d{1,9}))/dg;
/** A JavaScript frame in brackets, or a Go frame after its tab: the two whose path can hold spaces. */
const SPACED_PATH =
  /(?<=\(|^\t)(?<link>(?<path>(?:file:\/\/|[A-Za-z]:)?[\\/][^\n():]{1,400}\.\w{1,6}):(?<line>\d{1,9})(?::\d{1,9})?)(?=\)| \+0x|$)/dgm;
const CODE_EXTENSION = '[cm]?[jt]sx?|vue|svelte|go|py|java|kt|scala|rb|rs|php|cs|c|cc|cpp|h|hpp|exs?|swift';
/** Any `path:line`, such as the rest of JavaScript's frames and a Go logger's caller. */
const BARE_PATH = new RegExp(
  String.raw`(?<![^\s("'=,[])(?:[\w$.<>/*]{0,100}@(?=\w+://))?(?<link>(?<path>[^\s()"'=,]{1,400}?\.(?:${CODE_EXTENSION}))(?:\?[^\s:)]{0,100})?:(?<line>\d{1,9})(?::\d{1,9})?)`,
  'dg',
);

/** The Java, JavaScript, Python and Go frames in a text, in order. */
export function findFrames(text: string): Frame[] {
  const frames: Frame[] = [];
  // In JSON, a stack's line breaks and tabs are escapes. Blanks of the same length keep every position.
  const plain = text.replace(/\\\\|\\n(?=\s|\\t|at )|\\t(?=at |\/)/g, (found) => (found === '\\\\' ? found : '  '));
  for (const pattern of [JVM, PYTHON, SPACED_PATH, BARE_PATH]) {
    for (const { groups = {}, indices } of plain.matchAll(pattern)) {
      const [start, end] = indices!.groups!.link!;
      if (frames.some((frame) => frame.start < end && start < frame.end)) continue;
      const { member, path = '', line } = groups;
      const place = member ? { path: [...member.split('.').slice(0, -2), path].join('/'), whole: true } : { path };
      frames.push({ ...place, line: Number(line), start, end });
    }
  }
  return frames.toSorted((a, b) => a.start - b.start);
}
