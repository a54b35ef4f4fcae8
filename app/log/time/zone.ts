import { DAY_MS, HOUR_MS, MINUTE_MS, dayStartMs } from './calendar.ts';

export interface Zone {
  /** How far the zone's clocks are ahead of UTC at an instant. */
  offsetMs(utcMs: number): number;
  /** The instant at which the zone's clocks showed this. A reading that they showed twice is the first of the two. */
  toUtc(wallMs: number): number;
}

const zones = new Map<string, Zone>();

/** The zone with an IANA name or an offset such as `+02:00`. Throws for anything else. */
export function zoneOf(name: string): Zone {
  let zone = zones.get(name);
  if (!zone) zones.set(name, (zone = fixedZone(name) ?? new NamedZone(name)));
  return zone;
}

function fixedZone(name: string): Zone | null {
  const match = /^(?:(?:Etc\/)?(?:UTC|GMT)|Z|(?:UTC|GMT)?([+-])(\d\d?)(?::?([0-5]\d))?)$/i.exec(name);
  if (!match) return null;
  const [, sign, hours = '0', minutes = '0'] = match;
  if (Number(hours) > 18) return null;
  const offsetMs = (sign === '-' ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS);
  return { offsetMs: () => offsetMs, toUtc: (wallMs) => wallMs - offsetMs };
}

/** The offsets in force on one day of the zone's calendar, and the clock reading at which one gives way to the other. */
interface ZoneDay {
  day: number;
  beforeMs: number;
  afterMs: number;
  changeWallMs: number;
}

class NamedZone implements Zone {
  private readonly clock: Intl.DateTimeFormat;
  private readonly days = new Map<number, ZoneDay>();
  private recent: ZoneDay | undefined;

  constructor(name: string) {
    const numeric = 'numeric';
    const parts = {
      year: numeric,
      month: numeric,
      day: numeric,
      hour: numeric,
      minute: numeric,
      second: numeric,
    } as const;
    try {
      this.clock = new Intl.DateTimeFormat('en-US', { timeZone: name, hourCycle: 'h23', ...parts });
    } catch {
      throw new Error(`No time zone "${name}". Use a name such as Europe/Berlin or UTC, or an offset such as +02:00.`);
    }
  }

  offsetMs(utcMs: number): number {
    const numbers = this.clock.format(utcMs).match(/\d+/g) ?? [];
    const [month = 0, day = 0, year = 0, hour = 0, minute = 0, second = 0] = numbers.map(Number);
    const wallMs = dayStartMs(year, month, day) + hour * HOUR_MS + minute * MINUTE_MS + second * 1000;
    return wallMs - Math.floor(utcMs / 1000) * 1000;
  }

  toUtc(wallMs: number): number {
    const day = Math.floor(wallMs / DAY_MS);
    if (this.recent?.day !== day) this.recent = this.days.get(day) ?? this.study(day);
    return wallMs - (wallMs < this.recent.changeWallMs ? this.recent.beforeMs : this.recent.afterMs);
  }

  private study(day: number): ZoneDay {
    let earlyMs = day * DAY_MS - 16 * HOUR_MS;
    let lateMs = (day + 1) * DAY_MS + 16 * HOUR_MS;
    const beforeMs = this.offsetMs(earlyMs);
    const afterMs = this.offsetMs(lateMs);
    while (beforeMs !== afterMs && lateMs - earlyMs > 1) {
      const middleMs = Math.floor((earlyMs + lateMs) / 2);
      if (this.offsetMs(middleMs) === beforeMs) earlyMs = middleMs;
      else lateMs = middleMs;
    }
    const studied = { day, beforeMs, afterMs, changeWallMs: lateMs + Math.max(beforeMs, afterMs) };
    this.days.set(day, studied);
    return studied;
  }
}
