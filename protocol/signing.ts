/** What each use of a key signs begins with its own prefix, so that one use never yields another's signature. */
export const SIGNING_PREFIX = {
  challenge: 'inquest challenge\n',
  bundle: 'inquest bundle\n',
  release: 'inquest release\n',
} as const;

export const challengeText = (origin: string, nonce: string): string => `${origin}\n${nonce}`;
