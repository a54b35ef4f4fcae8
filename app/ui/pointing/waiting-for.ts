const LONGEST_WAIT_MS = 30_000;

/** Makes commands that act on a part of a tab. Run from another tab, they wait for that part to be drawn. */
export function waitingFor<Part>(part: () => Part | null | undefined, missing: string) {
  return (act: (part: Part) => unknown) => async (): Promise<unknown> => {
    if (!part()) {
      const { settle } = await import('./waiting.ts');
      await settle({ quietMs: 900, limitMs: LONGEST_WAIT_MS, until: part });
    }
    const found = part();
    if (!found) throw new Error(missing);
    return act(found);
  };
}
