import { columnBytes } from '../column.ts';
import type { MaskSettings } from '../log.ts';
import type { Answer, Edits, Need } from '../scan/tasks.ts';
import { Cancellation } from './cancellation.ts';
import type { Engine } from './engine.ts';
import { runsUserExpressions, type Segment } from './segment.ts';

interface Scan {
  answers: Promise<Answer[]>;
  life: Cancellation;
  users: number;
}

const keysByObject = new WeakMap<object, string>();

/** The same for equal objects, which must not change. */
function keyFor(object: object): string {
  let key = keysByObject.get(object);
  key ??= JSON.stringify(object, (_, value: unknown) =>
    typeof value === 'object' && value !== null && !Array.isArray(value) ? Object.entries(value).sort(byName) : value,
  );
  keysByObject.set(object, key);
  return key;
}

export function keyOf(need: Need): string {
  return need.kind === 'secrets' ? keyFor(need.mask) : keyFor(need);
}

function byName([a]: [string, unknown], [b]: [string, unknown]): number {
  return a < b ? -1 : 1;
}

export function mayRunAway(needs: Need[]): boolean {
  return needs.some(({ kind }) => kind === 'regex' || kind === 'matches');
}

function bytesOf(answer: Answer): number {
  if ('codes' in answer) return columnBytes(answer);
  return 'places' in answer ? answer.places.byteLength + answer.inserted.length : answer.byteLength;
}

/** Needs by their keys. */
export type Needs = ReadonlyMap<string, Need>;

export function needsOf(...needs: Need[]): Needs {
  return new Map(needs.map((need) => [keyOf(need), need]));
}

/** Gets what only a segment's bytes can tell: from the cache, from a scan that is under way, or by one new scan. */
export class Answers {
  /** Taken along by any scan for a field. */
  cheap: Needs = new Map();
  private readonly underWay = new Map<string, { scan: Scan; position: number }>();

  constructor(private readonly engine: Engine) {}

  keep(segment: Segment, key: string, answer: Answer): void {
    this.engine.cache.set(segment, key, answer, bytesOf(answer));
  }

  async get(segment: Segment, needs: Needs, life: Cancellation, mask?: MaskSettings): Promise<Map<string, Answer>> {
    if (needs.size === 0 || !mask) return this.fetch(segment, needs, life, '');
    const secrets: Need = { kind: 'secrets', mask };
    const key = keyOf(secrets);
    // Most segments hold no secret, and then what is found in the same pass stands.
    const isKnown = this.engine.cache.get(segment, key) !== undefined;
    const alongside = isKnown ? [] : [...needs].filter(([, need]) => !mayRunAway([need]));
    const edits = (await this.fetch(segment, new Map([[key, secrets], ...alongside]), life, '')).get(key) as Edits;
    return edits.places.length === 0
      ? this.fetch(segment, needs, life, '')
      : this.fetch(segment, needs, life, key, edits);
  }

  private async fetch(
    segment: Segment,
    needs: Needs,
    life: Cancellation,
    variant: string,
    edits?: Edits,
  ): Promise<Map<string, Answer>> {
    const answers = new Map<string, Answer>();
    const missing: string[] = [];
    for (const key of needs.keys()) {
      const answer = this.engine.cache.get(segment, variant + key) as Answer | undefined;
      if (answer) answers.set(key, answer);
      else missing.push(key);
    }
    if (missing.length === 0) return answers;
    life.throwIfEnded();

    const scanOf = (key: string): { scan: Scan; position: number } | undefined =>
      this.underWay.get(`${segment.id} ${variant}${key}`);
    const unasked = missing.filter((key) => !scanOf(key));
    const wanted = new Map(unasked.map((key) => [variant + key, needs.get(key)!]));
    for (const [key, need] of unasked.some((asked) => 'field' in needs.get(asked)!) ? this.cheap : []) {
      if (!scanOf(key) && !this.engine.cache.get(segment, variant + key)) wanted.set(variant + key, need);
    }
    if (wanted.size > 0) this.start(segment, wanted, edits);
    await Promise.all(
      missing.map(async (key) => {
        const { scan, position } = scanOf(key)!;
        scan.users++;
        try {
          answers.set(key, (await life.race(scan.answers))[position]!);
        } finally {
          if (--scan.users === 0) scan.life.end();
        }
      }),
    );
    return answers;
  }

  private start(segment: Segment, wanted: Needs, edits: Edits | undefined): void {
    const { file, index } = segment;
    const [keys, needs] = [[...wanted.keys()], [...wanted.values()]];
    const life = new Cancellation(this.engine.life);
    const answers = this.engine.pool
      .run((api) => api.answer({ file, bounds: index.bounds, edits, needs }), {
        life,
        place: { fileId: file.id, byteOffset: index.from },
        mayRunAway: mayRunAway(needs) || runsUserExpressions(file),
      })
      .then((found) => {
        keys.forEach((key, position) => this.keep(segment, key, found[position]!));
        return found;
      });
    const scan: Scan = { answers, life, users: 0 };
    keys.forEach((key, position) => this.underWay.set(`${segment.id} ${key}`, { scan, position }));
    life.onEnd(() => keys.forEach((key) => this.underWay.delete(`${segment.id} ${key}`)));
  }
}
