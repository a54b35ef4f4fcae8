/** A frame of Java, .NET, JavaScript, Python, Ruby or Go. */
const FRAME = /^\s+(?:at \S|File "|from \S+:\d|\S+\.go:\d)/;
const GO_FRAME = /^\t\S+\.go:\d/;
const PYTHON_FRAME = /^\s+File "/;
const INDENTED = /^\s+\S/;
const EXCEPTION = /^(?:Traceback \(|[\w.$]*(?:Exception|Error|Throwable)\w*(?: \[\w+\])?(?::|$))/;
/** Python names the exception after its frames. */
const RAISED = /^[\w.]*[A-Z]\w*[a-z]\w*(?::|$)/;

/** Tells which lines after a first one are its stack trace, where no header says that a line is a record's. */
export class StackTrace {
  private readonly isLogged: boolean;
  private hasFrames = false;
  private awaitsRaised = false;

  constructor(
    firstLine: string,
    private readonly hasHeader: (line: string) => boolean,
  ) {
    this.isLogged = hasHeader(firstLine);
  }

  /** Give it each line in turn, with the one after, until it refuses one. */
  takes(line: string, next: string): boolean {
    if (FRAME.test(line)) {
      this.awaitsRaised = PYTHON_FRAME.test(line);
      return (this.hasFrames = true);
    }
    if (this.hasHeader(line)) return false;
    if (INDENTED.test(line)) return this.hasFrames;
    if (this.awaitsRaised) {
      this.awaitsRaised = false;
      return RAISED.test(line);
    }
    if (GO_FRAME.test(next) || (this.hasFrames && line.startsWith('Caused by: '))) return true;
    // After anything but a logger's line, an exception is news of its own.
    return this.isLogged && !this.hasFrames && EXCEPTION.test(line) && FRAME.test(next);
  }
}
