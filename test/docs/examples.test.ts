import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { resolveFilter } from '../../app/log/filter/resolve.ts';
import { folderWith, jsonLines } from '../support/command-line.ts';
import { bareEnvironment, INQUEST } from '../support/helper.ts';
import { openText } from '../support/open-text.ts';

const PAGES = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];
const read = (page: string) => readFileSync(page, 'utf8');
const blocksOf = (page: string, language: string) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'))].map(([, block]) => block);

/** Those that end by themselves and need no model, server or other program. */
const RUNNABLE =
  /^(?:echo .*\| )?inquest (?:info|query|patterns|diff|run|review|redact) (?!.*https?:\/\/)(?:[^'\n]|'[^']*')*|^echo .*\| inquest review$/gm;
const examples = PAGES.flatMap((page) =>
  blocksOf(page, 'sh').flatMap((block) => (block.match(RUNNABLE) ?? []).map((command) => [page, command])),
);

test.each(examples)('%s: %s', async (_, command) => {
  const analyses = blocksOf('docs/projects.md', 'json')
    .map((block) => JSON.parse(block))
    .filter((each) => each.steps);
  const cwd = folderWith({ '.inquest/project.json': JSON.stringify({ version: 1, logs: ['app.log'], analyses }) });
  for (const name of ['shop.log', 'app.log']) copyFileSync('dist/app/samples/shop/shop.log', join(cwd, name));
  const script = `set -o pipefail; inquest() { "${process.execPath}" "${INQUEST}" "$@"; }\n${command}`;
  const { stdout } = await promisify(execFile)('bash', ['-c', script], {
    cwd,
    env: bareEnvironment(cwd),
    maxBuffer: 1e8,
  });
  const [, file] = /> (\S+)$/.exec(command) ?? [];
  expect(file ? read(join(cwd, file)) : stdout).not.toBe('');
});

test('each filter in the manual’s table is read as a filter, not as pasted text', async () => {
  const [table] = /^\| Filter \|[^]*?\n\n/m.exec(read('docs/filters.md'));
  const filters = [...table.matchAll(/^\| (`.*?`) \|/gm)].flatMap(([, cell]) => cell.slice(1, -1).split('`, `'));
  const record = {
    time: '2026-03-01T10:00:00Z',
    service: 'cart',
    http: { path: '/' },
    user: 'u',
    latency_ms: 1,
    took: '1s',
    size: '1MB',
    status: 200,
  };
  const log = openText(jsonLines([record]));
  expect(filters.length).toBeGreaterThan(20);
  for (const filter of filters)
    expect(await resolveFilter(filter, log, { zone: 'UTC' }), filter).toMatchObject({ searchedAsText: false });
});

test.each(PAGES)('every link in %s leads to a page and a heading that exist', (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(target) || !anchor) return !existsSync(target);
    const headings = [...read(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
    return !headings.includes(anchor);
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
