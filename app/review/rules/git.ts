import { UNKNOWN } from '../shell/marks.ts';
import { readArguments } from '../shell/options.ts';
import { flag, forPrograms, hasArguments, onlyPretends, runs, type Rule, type Test } from './rule.ts';

const GLOBAL_OPTIONS = '-C -c --git-dir --work-tree --namespace --config-env';
const FORCE = `${flag('f')}|--f(?:o|or|orc|orce)`;
const WHOLE_TREE = String.raw`\.{1,2}/?|\*|:/\.?|\S+/|--pathspec-from-file\S*`;

function git(subcommands: string, ...wanted: string[]): Test {
  const names = subcommands.split(' ');
  const fits = hasArguments(...wanted);
  return forPrograms('git', (step) => {
    if (!step.args.some((arg) => names.includes(arg))) return false;
    const [subcommand = '', ...args] = readArguments(step.args, GLOBAL_OPTIONS, 0).operands;
    // In `-bfix`, what follows the option is a branch's name and no bundle of flags.
    const plain = /^(?:checkout|switch)$/.test(subcommand)
      ? args.map((arg) => arg.replace(/^(-[a-z]*?[bBcC]).+/, '$1'))
      : args;
    return names.includes(subcommand) && fits(plain) && !onlyPretends(step);
  });
}

export const GIT_RULES: Rule[] = [
  {
    id: 'git.discard',
    level: 'high',
    reason: 'Discards work that was not committed.',
    when: [
      git('reset', '--h(?:a|ar|ard)|--me(?:r|rg|rge)'),
      git('clean', FORCE, `!${flag('n')}`),
      git('checkout', `${FORCE}|${WHOLE_TREE}`, '!-p|--patch'),
      git('checkout', String.raw`-- \S+ \S+`),
      git('switch', `${FORCE}|--disc\\S*`),
      git('restore', WHOLE_TREE, `!--staged|${flag('S')}|-p|--patch`),
      git('restore', WHOLE_TREE, `--worktree|${flag('W')}`),
      git('stash', '^clear'),
      git('worktree', '^remove', FORCE),
      git('submodule', '^deinit', FORCE),
      git('rm', WHOLE_TREE, FORCE, `!--cached|${flag('n')}`),
      git('read-tree', '--reset', '-u'),
      git('checkout-index', FORCE, `${flag('a')}|--all`),
      runs('hg', 'purge|strip|(?:update|up) (?:-C|--clean)|revert (?:-a|--all)'),
      runs('svn', 'revert', '-R|--recursive'),
    ],
  },
  {
    id: 'git.force-push',
    level: 'high',
    reason: 'Overwrites or deletes history on a remote.',
    when: [
      git('push', `${FORCE}|--mirror|--prune|\\+\\S+`, `!${flag('n')}`),
      git('push', '--delete|-d|:\\S+', `!${flag('n')}`),
    ],
  },
  {
    id: 'git.history',
    level: 'high',
    reason: 'Destroys history, or the means to recover it.',
    when: [
      git('filter-branch filter-repo', '!--analyze'),
      git('reflog', '^expire|delete|drop'),
      git('gc', '--prune=(?:now|all)'),
      git('prune', `!${flag('n')}`),
      git('update-ref', '-d'),
      git('branch', flag('D'), `main|master|${UNKNOWN}`),
      runs('bfg git-filter-repo'),
    ],
  },
  {
    id: 'git.rewrite',
    level: 'medium',
    reason: 'Drops or rewrites a branch, a stash or the changes to a file.',
    when: [
      git('push', '--force-with-lease\\S*'),
      git('branch', flag('DMf')),
      git('stash', '^drop'),
      git('checkout', '--'),
      git('restore', `!--staged|${flag('S')}`),
    ],
  },
];
