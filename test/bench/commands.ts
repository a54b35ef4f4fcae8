// The other things that the command line does with a log, each as a whole process from cold.
import { equal, ok } from 'node:assert/strict';
import { once } from 'node:events';
import {
  appendFileSync,
  copyFileSync,
  createReadStream,
  createWriteStream,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGzip } from 'node:zlib';
import { startInquest } from '../support/command-line.ts';
import { medianOf, timeInquest } from './processes.ts';
import { timed, type Section, type ShopLog } from './section.ts';
import { PHRASES, SHOP_FIELDS, writeShopLog } from './shop-log.ts';

/** From a line's being written to its being printed. */
async function followedLine({ path, format, seed, truth }: ShopLog) {
  const [copy, more] = [`${path}.followed`, `${path}.more`];
  copyFileSync(path, copy);
  writeShopLog(more, { format, megabytes: 0.001, seed, healthy: true });
  const child = startInquest(['query', copy, '--follow', '--json', '-w', `index>=${truth.records - 1}`]);
  try {
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    await lines.next();
    await sleep(500 + Math.random() * 100);
    appendFileSync(copy, readFileSync(more));
    const { ms, value } = await timed(() => lines.next());
    equal(JSON.parse(value.value).index, truth.records);
    return ms;
  } finally {
    child.kill();
    await once(child, 'close');
    writeFileSync(copy, '');
  }
}

export const commands: Section = {
  async *eachLog(log, { runs }) {
    const { path, truth, format } = log;
    const { latency, trace } = SHOP_FIELDS[format];
    async function ask(work: string, args: string[], check: (answer: Record<string, never>) => void, times = runs) {
      const result = await medianOf(times, () => timeInquest([...args, '--json']));
      check(JSON.parse(result.stdout));
      return { work, ...result };
    }
    const counts = (right: number | undefined) => (answer: { count?: number }) => equal(answer.count, right);
    const incidents = truth.containing[PHRASES.incident];
    const hasIncident = (answer: object) => ok(!incidents || JSON.stringify(answer).includes(PHRASES.incident));

    yield ask('info', ['info', path], ({ records }) => equal(records, truth.records));
    yield ask('search', ['query', path, '-w', PHRASES.common, '--count'], counts(truth.containing[PHRASES.common]));
    yield ask('percentiles', ['query', path, '--stats', latency], ({ p99 }) => equal(p99, truth.latency.p99));
    yield ask('patterns', ['patterns', path], hasIncident);
    yield ask(
      'extract',
      ['query', path, '--extract', String.raw`waiting (?<waited>\d+)ms`, '--stats', 'waited'],
      counts(incidents),
      1,
    );
    yield ask(
      'group by an id',
      ['query', path, '--by', trace, '--limit', '1'],
      ({ groups }) => equal((groups as unknown as []).length, 1),
      1,
    );

    for (const form of ['--raw', '--json', '--csv']) {
      const result = await timeInquest(['query', path, form], { countLines: true });
      ok(form === '--json' ? Number(result.stdout) === truth.records : Number(result.stdout) >= truth.records);
      yield { work: `print every record, ${form}`, ...result };
    }

    const healthy = `${path}.healthy`;
    const { records } = writeShopLog(healthy, { ...log, seed: log.seed + 1, healthy: true });
    yield ask('diff with a healthy run', ['diff', healthy, path], hasIncident, 1);
    yield ask('merge two files and count', ['query', healthy, path, '--count'], counts(records + truth.records), 1);
    rmSync(healthy);

    await pipeline(createReadStream(path), createGzip({ level: 1 }), createWriteStream(`${path}.gz`));
    yield ask('open gzip and count', ['query', `${path}.gz`, '--count'], counts(truth.records), 1);
    rmSync(`${path}.gz`);

    yield { work: 'a followed line shows', ms: await followedLine(log) };
  },
};
