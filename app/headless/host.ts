import type { LocalHelper } from '../../protocol/messages.ts';
import type { Tool, ToolResult } from '../../protocol/tools.ts';
import type { Disk } from '../workspace/log-request.ts';

/** What the helper's command line gives scripted mode. */
export interface Host {
  /** For commands that only read the files that they were given, and so need no helper. */
  disk: Disk;
  /** The real path that each has, or would have if it were created. */
  realPaths(paths: string[]): Promise<string[]>;
  startHelper(options: { claudePath?: string }): Promise<LocalHelper>;
  /** The owner-only folder that takes the place of IndexedDB. */
  storeFolder(): Promise<string>;
  mcp(): Promise<{
    /** Serves on stdio the verbs of a window that has external access on. False if there is none. */
    attachToWindow(options: { port?: number }): Promise<boolean>;
    /** Settles when standard input has ended and every call has been answered. */
    serveOnStdio(
      tools: Tool[],
      run: (call: { tool: string; input: unknown; cancelled: AbortSignal }) => Promise<ToolResult>,
    ): Promise<void>;
  }>;
}
