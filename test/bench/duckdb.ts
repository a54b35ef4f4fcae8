import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { timeProcess } from './processes.ts';

/** DuckDB is no dependency of the project, so it is installed apart. */
const FOLDER = join(envPaths('inquest-bench', { suffix: '' }).cache, 'duckdb');
const PACKAGE = '@duckdb/node-api';
const SCRIPT = `import { DuckDBInstance } from '${PACKAGE}';
const connection = await (await DuckDBInstance.create()).connect();
for (const query of process.argv.slice(2)) console.log(JSON.stringify((await connection.runAndReadAll(query)).getRowsJson()));`;

let installed: boolean | undefined;

function install() {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, 'ask.mjs'), SCRIPT);
  if (existsSync(join(FOLDER, 'node_modules', PACKAGE))) return true;
  return (
    spawnSync('npm', ['install', '--prefix', FOLDER, '--ignore-scripts', PACKAGE], { stdio: 'ignore' }).status === 0
  );
}

export const jsonTable = (path: string) => `read_json('${path}', format='newline_delimited')`;

/** Runs queries in one process, and gives each one's rows; null when DuckDB could not be installed. */
export async function askDuckDb(queries: string[]) {
  if (!(installed ??= install())) return null;
  const { stdout, ...cost } = await timeProcess([process.execPath, join(FOLDER, 'ask.mjs'), ...queries]);
  return {
    ...cost,
    answers: stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as unknown[][]),
  };
}
