import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { folderWith, inquest, jsonLines } from '../support/command-line.ts';
import { bareEnvironment, INQUEST } from '../support/helper.ts';
import { SMALL_LOG } from '../support/small-log.ts';

const cwd = folderWith({ 'app.log': SMALL_LOG, 'names.log': jsonLines([{ user: '花子' }, { user: 'émile' }]) });
const has = (program: string) => spawnSync(program, ['--version']).status === 0;

/** What a terminal of 80 columns receives. util-linux's `script` provides it. */
function onTerminal(line: string, env = {}) {
  const command = `stty cols 80; inquest() { "${process.execPath}" "${INQUEST}" "$@"; }; ${line}`;
  return execFileSync('script', ['-qec', command, '/dev/null'], {
    cwd,
    env: { ...bareEnvironment(cwd), TERM: 'xterm-256color', ...env },
    encoding: 'utf8',
  });
}

test.runIf(has('script'))('a terminal gets colour, unless NO_COLOR is set', () => {
  const line = 'inquest patterns app.log; inquest query app.log --limit 10';
  expect(onTerminal(line).split('\x1b[31m')).toHaveLength(3);
  expect(onTerminal(line, { NO_COLOR: '1' })).not.toMatch(/\[\d+m/);
});

test.runIf(has('script'))('a terminal is told why nothing was printed', () => {
  expect(onTerminal('inquest query app.log --since 1m')).toMatch(/No record matches.*from 2026-03-01T10:00/);
});

test('columns line up around wide characters', async () => {
  const { stdout } = await inquest(['query', 'names.log', '--by', 'user'], { cwd });
  expect(stdout).toBe('user   count\n花子       1\némile      1\n');
});

const COMPLETIONS = {
  pat: 'patterns',
  'query app.log --sta': '--stats',
  'info app.log --date-order d': 'dmy',
  'query app.log --by level,serv': 'level,service',
  'patterns app.log -w lat': 'latency_ms',
  'service un': 'uninstall',
  'app.log --no-': '--no-open',
};

const FUNCTION = `inquest() { "${process.execPath}" "${INQUEST}" "$@"; }`;
const DEFINE = {
  bash: FUNCTION,
  fish: `function inquest; "${process.execPath}" "${INQUEST}" $argv; end`,
};

/** How each shell is asked what would complete a line. */
const ASK = {
  bash: (line) =>
    `COMP_WORDS=(inquest ${line}); COMP_CWORD=${line.split(' ').length}; _inquest; echo "\${COMPREPLY[@]}"`,
  fish: (line) => `complete -C 'inquest ${line}' | head -1 | cut -f1`,
};

test.for(Object.keys(ASK))('%s completes commands, options, their values and fields', async (shell, { skip }) => {
  skip(!has(shell), `${shell} is not installed`);
  const { stdout: script } = await inquest(['completion', shell]);
  const program = [DEFINE[shell], script, ...Object.keys(COMPLETIONS).map(ASK[shell])].join('\n');
  const completed = execFileSync(shell, ['-c', program], { cwd, env: bareEnvironment(cwd), encoding: 'utf8' });
  expect(completed.trim().split('\n')).toEqual(Object.values(COMPLETIONS));
});

// zsh completes only in its line editor, so keys are typed into one: Tab, then Ctrl-X to note the line and clear it.
test('zsh completes commands, options, their values, fields and files', ({ skip }) => {
  skip(!has('zsh'), 'zsh is not installed');
  const completions = { ...COMPLETIONS, 'query nam': 'names.log' };
  const home = folderWith({
    '.zshrc': `${FUNCTION}
      autoload -U compinit; compinit -uD
      eval "$(inquest completion zsh)"
      note() { print -r -- \${\${(z)BUFFER}[-1]} >> ~/completed; BUFFER= }
      zle -N note; bindkey -e; bindkey -rp '^X'; bindkey '^X' note
      zle-line-init() { print ready }; zle -N zle-line-init`,
  });
  const keys = Object.keys(completions).map((line) => `inquest ${line}\t\x18`);
  const program = `zmodload zsh/zpty; zpty shell zsh -di; zpty -r shell seen '*ready*'
    zpty -w shell "$1exit"; zpty -r shell > /dev/null; cat ~/completed`;
  const completed = execFileSync('zsh', ['-fc', program, 'zsh', keys.join('')], {
    cwd,
    env: { ...bareEnvironment(home), TERM: 'xterm' },
    encoding: 'utf8',
    timeout: 100_000,
  });
  expect(completed.trim().split('\n')).toEqual(Object.values(completions));
});
