export type AccessKind = 'read' | 'write' | 'append' | 'delete' | 'move' | 'permit';

/** Something done to a path, which is absolute unless it starts with the unknown mark. */
export interface Access {
  kind: AccessKind;
  path: string;
  recursive?: boolean;
  /** The path names a link itself, rather than what the link points at. */
  keepsLink?: boolean;
}

/** One program that a call would run, with wrappers peeled off and words expanded; or one use of a file tool. */
export interface Step {
  program: string;
  args: string[];
  /** What it is given on standard input, and the contents of the files that it reads, as far as they are known. */
  input: string;
  accesses: Access[];
  /** Text that it runs as code. */
  code?: string;
  /** It runs in a container or on another machine, where our paths mean something else. */
  elsewhere?: boolean;
  /** The text of the call that it came from. */
  source: string;
}

/** Stand-ins for a program, in steps that are not one. */
export const UNREADABLE = '(unreadable)';
export const SHOWS_TOKEN = '(shows a token)';
export const PRELOAD = '(preload)';
export const FORK_BOMB = '(fork bomb)';
