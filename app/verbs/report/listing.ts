import type { Result, VerbContext } from '../verb.ts';

const LISTED = 20;

function namesOf(all: { name: string }[]): string[] | undefined {
  if (all.length === 0) return undefined;
  const listed = all.slice(0, LISTED).map(({ name }) => name);
  return all.length > LISTED ? [...listed, `and ${all.length - LISTED} more`] : listed;
}

/** What `context` tells of reports, walks and the spotlight. */
export async function reports({ workspace }: VerbContext): Promise<Result | undefined> {
  const playing = workspace.walks.playing.get();
  const lit = workspace.pointing.lit.get();
  const told = {
    reports: namesOf(workspace.reports.shelf.all.get()),
    walks: namesOf(workspace.walks.shelf.all.get()),
    playing: playing ? { name: playing.walk.name, step: playing.position + 1 } : undefined,
    spotlight: lit.length > 0 ? lit.map(({ target }) => target) : undefined,
  };
  return Object.values(told).some(Boolean) ? told : undefined;
}
