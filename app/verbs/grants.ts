const GRANT_LIFE_MS = 60_000;

/** What an approval covers. */
export interface GrantedCall {
  verb: string;
  input: unknown;
  turn: string;
}

/** Each grant lets one call through: the same verb and input, in the same turn, once, within a minute. */
export interface Grants {
  add(call: GrantedCall): void;
  /** Uses up the call's grant, and says whether it had one. */
  take(call: GrantedCall): boolean;
  /** Drops the turn's unused grants. */
  endTurn(turn: string): void;
}

export function createGrants(now: () => number): Grants {
  let grants: { key: string; turn: string; expiresMs: number }[] = [];
  return {
    add(call) {
      grants.push({ key: keyOf(call), turn: call.turn, expiresMs: now() + GRANT_LIFE_MS });
    },
    take(call) {
      const wanted = keyOf(call);
      grants = grants.filter(({ expiresMs }) => now() <= expiresMs);
      const position = grants.findIndex(({ key }) => key === wanted);
      return position !== -1 && grants.splice(position, 1).length > 0;
    },
    endTurn(turn) {
      grants = grants.filter((grant) => grant.turn !== turn);
    },
  };
}

/** The order of an object's keys is no part of the input. */
function keyOf({ verb, input, turn }: GrantedCall): string {
  return JSON.stringify([verb, turn, input], (_, value: unknown) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}
