// A winter night in an invented greenhouse, as a Fluxtion audit log. One reading is NaN, and the moving average stays
// NaN from then on. Every comparison with it is false, so the boiler stays off and the pager never logs. A vent that
// opens shortly before is a false lead.
import { createDice } from './dice.ts';

const START_MS = Date.UTC(2026, 11, 9, 21, 0);
const READING_MS = 30_000;
const reading = (hours: number): number => Math.round((hours * 3_600_000) / READING_MS);
const [NIGHT_TARGET, BAD_READING, END] = [reading(1), reading(4.3), reading(9.5)];
const DAMP = { from: reading(3.7), to: reading(4.1) };

type Entry = [node: string, values: Record<string, number | boolean>];

function cycle(atMs: number, event: string, eventToString: string, entries: Entry[]): string {
  const written = (value: number | boolean): string =>
    typeof value === 'number' ? String(Math.round(value * 100) / 100) : String(value);
  const nodeLogs = entries.map(([node, values]) => {
    const pairs = Object.entries(values).map(([key, value]) => `${key}: ${written(value)}`);
    return `        - ${node}: { ${pairs.join(', ')}}\n`;
  });
  return `#${new Date(atMs).toISOString().slice(11, 23)} [climate-1] INFO  greenhouse
eventLogRecord:
    eventTime: ${event === 'ExportFunctionAuditEvent' ? -1 : atMs - 1}
    logTime: ${atMs}
    groupingId: null
    event: ${event}
    eventToString: ${eventToString}
    thread: climate-1
    nodeLogs:
${nodeLogs.join('')}    endTime: ${atMs + 1}
---
`;
}

export function greenhouseLog(): string {
  const dice = createDice(20_261_209);
  const cycles: string[] = [];
  let [air, target, demand, isVentOpen] = [14.2, 14, false, false];
  let mean: number | undefined;

  for (let tick = 0; tick < END; tick++) {
    const atMs = START_MS + tick * READING_MS + dice.between(100, 400);
    if (tick === NIGHT_TARGET) {
      target = 12;
      const signature = 'public void example.greenhouse.Controls.setTarget(double)';
      cycles.push(cycle(atMs - 9000, 'ExportFunctionAuditEvent', signature, [['thermostat', { target }]]));
    }

    air += (-6 - air) * (isVentOpen ? 0.0035 : 0.002) + (demand ? 0.11 : 0);
    const celsius = tick === BAD_READING ? NaN : Math.round((air + (dice.roll() - 0.5) * 0.2) * 100) / 100;
    mean = mean === undefined ? celsius : mean + 0.3 * (celsius - mean);
    const before: boolean = demand;
    demand = mean < (demand ? target + 0.5 : target - 0.5);
    const entries: Entry[] = [
      ['airProbe', { celsius }],
      ['frostGuard', { frostBreach: celsius < 2 }],
      ['smoother', { mean }],
      ['thermostat', { target, demand }],
    ];
    if (demand !== before) entries.push(['boiler', { burning: demand }]);
    if (mean < 6) entries.push(['pager', { paged: mean }]);
    cycles.push(cycle(atMs, 'AirReading', `AirReading[celsius=${celsius}]`, entries));

    if (tick % 4 !== 0) continue;
    const percent = tick >= DAMP.from && tick < DAMP.to ? dice.between(88, 93) : dice.between(72, 84);
    isVentOpen = percent >= 88;
    cycles.push(
      cycle(atMs + 4000, 'HumidityReading', `HumidityReading[percent=${percent}]`, [
        ['hygrometer', { percent }],
        ['vent', { open: isVentOpen }],
      ]),
    );
  }
  return `${cycles.join('')}eventLogRecord:\n    streamEnd: normal\n    streamEndRecords: ${cycles.length}\n---\n`;
}
