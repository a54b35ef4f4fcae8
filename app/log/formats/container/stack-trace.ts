/** A frame of Java, .NET, JavaScript, Python, Ruby or Go. */
const FRAME = /^\s+(?:at \S|File "|from \S+:\d|\S+\.go:\d)/;
const GO_FRAME = /^\t\S+\.go:\d/;
const PYTHON_FRAME = /^\s+File "/;
const INDENTED = /^\s+\S/;
const EXCEPTION =
  /^(?:Traceback \(|Exception in thread |panic: |[\w.$]*(?:Exception|Error|Throwable)\w*(?: \[\w+\])?(?::|$))/;
/** Python names the exception after its frames. */
const RAISED = /^[\w.]*[A-Z]\w*[a-z]\w*(?::|$)/;
const CHAINED = /^(?:During handling of the above exception|The above exception was the direct cause)/;
const GOROUTINE = /^goroutine \d+ /;
/** The most lines in a row that wait for a frame. */
const MAX_UNSURE_LINES = 40;

/** An `unsure` line belongs to the trace only if a later one does. */
type Verdict = 'part' | 'unsure' | 'other';

/** Tells which lines after a first one are its stack trace, where no header says that a line is a record's. */
export class StackTrace {
  /** After anything but a logger's line or a chained exception, an exception is news of its own. */
  private awaitsException: boolean;
  /** An exception has been named, and its frames have not begun. */
  private isInMessage: boolean;
  private hasFrames = false;
  private awaitsRaised = false;
  private unsureLines = 0;

  constructor(
    firstLine: string,
    private readonly hasHeader: (line: string) => boolean,
  ) {
    this.awaitsException = hasHeader(firstLine);
    this.isInMessage = EXCEPTION.test(firstLine);
  }

  /** Give it each line in turn, with the one after, until one is `other`. */
  judge(line: string, next: string): Verdict {
    const verdict = this.verdictOn(line, next);
    this.unsureLines = verdict === 'unsure' ? this.unsureLines + 1 : 0;
    return this.unsureLines > MAX_UNSURE_LINES ? 'other' : verdict;
  }

  private verdictOn(line: string, next: string): Verdict {
    if (FRAME.test(line)) {
      this.awaitsRaised = PYTHON_FRAME.test(line);
      this.awaitsException = this.isInMessage = false;
      this.hasFrames = true;
      return 'part';
    }
    if (line.trim() === '' || GOROUTINE.test(line)) return 'unsure';
    if (this.hasHeader(line) || line.startsWith('{"')) return 'other';
    if (INDENTED.test(line)) {
      if (this.isInMessage || this.unsureLines > 0) return 'unsure';
      return this.hasFrames ? 'part' : 'other';
    }
    if (this.awaitsRaised) {
      this.awaitsRaised = false;
      return RAISED.test(line) ? 'part' : 'other';
    }
    if (this.hasFrames && line.startsWith('Caused by: ')) {
      this.isInMessage = true;
      return 'part';
    }
    if (this.hasFrames && CHAINED.test(line)) {
      this.awaitsException = true;
      return 'unsure';
    }
    if (GO_FRAME.test(next)) return 'part';
    if (EXCEPTION.test(line)) {
      this.isInMessage = this.awaitsException;
      this.awaitsException = false;
    }
    return this.isInMessage ? 'unsure' : 'other';
  }
}
