// Programs whose job is to run another command.
import { UNKNOWN } from './marks.ts';
import { byName, hasOption, readArguments, valuesOf } from './options.ts';

/** A command as its arguments, or as text for a shell. */
export type Inner = ({ argv: string[] } | { script: string }) & { elsewhere?: boolean; cwd?: string };

type Unwrap = (args: string[], stdin: string) => Inner[];

const MAX_ITEMS = 64;

/** Runs what follows its own options (`valued` lists those with a value) and its own operands. */
function runsRest(valued = '', ownOperands = 0): Unwrap {
  return (args) => [{ argv: readArguments(args, valued, ownOperands).operands.slice(ownOperands) }];
}

function runsScript(options: string, valued = ''): Unwrap {
  return (args) => valuesOf(readArguments(args, `${options} ${valued}`), options).map((script) => ({ script }));
}

function runsJoined(valued = '', ownOperands = 0): Unwrap {
  return (args) => [{ script: readArguments(args, valued, ownOperands).operands.slice(ownOperands).join(' ') }];
}

function either(...ways: Unwrap[]): Unwrap {
  return (args, stdin) => ways.flatMap((unwrap) => unwrap(args, stdin));
}

function elsewhere(unwrap: Unwrap): Unwrap {
  return (args, stdin) => unwrap(args, stdin).map((inner) => ({ ...inner, elsewhere: true }));
}

/** Unwraps what follows a subcommand, such as the `run` of `poetry run`. */
function after(subcommand: RegExp, unwrap: Unwrap): Unwrap {
  return (args, stdin) => {
    const at = args.findIndex((arg) => subcommand.test(arg));
    return at < 0 ? [] : unwrap(args.slice(at + 1), stdin);
  };
}

/** `sudo -s` with no command runs its input. */
function loginShell(args: string[], stdin: string): Inner[] {
  return /^-[is]$/.test(args.at(-1) ?? '') && args.every((arg) => arg.startsWith('-')) ? [{ script: stdin }] : [];
}

function env(args: string[]): Inner[] {
  const parsed = readArguments(
    args.filter((arg) => arg !== '-'),
    '-u --unset -C --chdir -S --split-string -P',
    0,
  );
  const [split] = valuesOf(parsed, '-S --split-string');
  const cwd = valuesOf(parsed, '-C --chdir').at(-1);
  return [
    split === undefined ? { argv: parsed.operands, cwd } : { script: [split, ...parsed.operands].join(' '), cwd },
  ];
}

function itemsOf(text: string, separator: RegExp): string[] {
  const items = text.split(separator).filter(Boolean);
  return items.length === 0 || items.length > MAX_ITEMS ? [UNKNOWN] : items;
}

function xargs(args: string[], stdin: string): Inner[] {
  const parsed = readArguments(args, '-a -d -E -I -J -L -n -P -s -R --arg-file --delimiter --max-args --max-procs', 0);
  const [slot] = valuesOf(parsed, '-I -J -i --replace').map((value) => value || '{}');
  const argv = parsed.operands.length > 0 ? parsed.operands : ['echo'];
  if (!slot) return [{ argv: [...argv, ...itemsOf(stdin, hasOption(parsed, '-0 --null') ? /\n|\\0/ : /\s+/)] }];
  return itemsOf(stdin, /\n/).map((item) => ({ argv: argv.map((arg) => arg.split(slot).join(item)) }));
}

function parallel(args: string[], stdin: string): Inner[] {
  const { operands } = readArguments(
    args,
    '-j --jobs -n -N -S --sshlogin -a -I --colsep --delay --timeout --joblog',
    0,
  );
  const end = operands.findIndex((arg) => arg.startsWith(':::'));
  const template = end < 0 ? operands : operands.slice(0, end);
  const items = itemsOf(end < 0 ? stdin : operands.slice(end + 1).join('\n'), /\n/);
  const hasSlot = template.some((arg) => /\{[\d./]*\}/.test(arg));
  return items.map((item) => {
    const argv = hasSlot ? template.map((arg) => arg.split(/\{[\d./]*\}/).join(item)) : [...template, item];
    return template.length <= 1 ? { script: argv.join(' ') } : { argv };
  });
}

/** Paths that stand for what `find` would match: its starting points, or names under them when it has a test. */
export function foundPaths(args: string[]): string[] {
  const rest = args.slice(args.findIndex((arg) => !/^-[HLPEx]$/.test(arg)));
  const firstTest = rest.findIndex((arg) => /^[-(!]/.test(arg));
  const starts = firstTest < 0 ? rest : rest.slice(0, firstTest);
  const names = rest.filter(
    (_, at) => /^-i?(?:name|path|regex)$/.test(rest[at - 1] ?? '') && !/^(?:!|-not)$/.test(rest[at - 2] ?? ''),
  );
  if (names.length === 0 && rest.some((arg) => /^-(?:[acm](?:time|min)|newer\w*|empty|size|xtype|inum)$/.test(arg)))
    names.push('some');
  return (starts.length > 0 ? starts : ['.']).flatMap((start) =>
    names.length > 0 ? names.map((name) => `${start}/**/${name}`) : [`${start}/*`],
  );
}

function find(args: string[]): Inner[] {
  const commands: string[][] = [];
  const tests: string[] = [];
  let open: string[] | undefined;
  for (const arg of args) {
    if (open && (arg === ';' || arg === '+')) open = undefined;
    else if (open) open.push(arg);
    else if (/^-(?:exec|ok)(?:dir)?$/.test(arg)) commands.push((open = []));
    else if (arg === '-delete' && !/^-i?(?:name|path|printf)$/.test(tests.at(-1) ?? '')) commands.push(['rm', '{}']);
    else tests.push(arg);
  }
  return foundPaths(tests).flatMap((path) =>
    commands.map((command) => {
      const argv = command.map((arg) => arg.split('{}').join(path));
      // `find` does the recursion for `rm`.
      return { argv: /(?:^|\/)(?:rm|unlink|shred)$/.test(argv[0] ?? '') ? ['rm', '-r', ...argv.slice(1)] : argv };
    }),
  );
}

function fd(args: string[]): Inner[] {
  const at = args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  if (at < 0) return [];
  const parsed = readArguments(args.slice(0, at), '-e --extension -t --type -d -E');
  const [pattern = '.', start = '.'] = parsed.operands;
  const path = pattern === '.' && !hasOption(parsed, '-e --extension') ? `${start}/*` : `${start}/**/some`;
  return [{ argv: [...args.slice(at + 1).filter((arg) => arg !== '{}'), path] }];
}

function git(args: string[]): Inner[] {
  const settings = args.flatMap(
    (arg) =>
      /^(?:alias\.[\w-]+=!|core\.(?:sshCommand|pager|editor|fsmonitor)=|--(?:exec|upload-pack|receive-pack)=)([^]*)/i.exec(
        arg,
      )?.[1] ?? [],
  );
  const aliases = args
    .flatMap((arg) => /^alias\.[\w-]+=([^!][^]*)/.exec(arg)?.[1] ?? [])
    .map((alias) => `git ${alias}`);
  const rebase = args.includes('rebase') ? valuesOf(readArguments(args, '-x --exec'), '-x --exec') : [];
  return [...settings, ...aliases, ...rebase].map((script) => ({ script }));
}

/** These package managers run an installed program by its bare name, too. */
function packageBinary(args: string[]): Inner[] {
  const { operands } = readArguments(args, '-C --dir --cwd -F --filter -p --package', 0);
  if (/^(?:exec|dlx|x|run)$/.test(operands[0] ?? '')) return runsRest('-p --package')(operands.slice(1), '');
  return /^(?:install|rm|unlink|patch|env|init|set)$/.test(operands[0] ?? '') ? [] : [{ argv: operands }];
}

const SSH_OPTIONS = '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w';
const CONTAINER_OPTIONS = `-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish --name --network --net
  --entrypoint --platform -l --label -m --memory --cpus -h --hostname --add-host --cap-add --device --gpus --restart --index`;

function ssh(args: string[], stdin: string): Inner[] {
  const script = readArguments(args, SSH_OPTIONS, 1).operands.slice(1).join(' ');
  return [{ script: script || stdin }];
}

const WRAPPERS = byName<Unwrap>({
  'sudo doas pkexec run0': either(
    loginShell,
    runsRest('-u --user -g --group -h --host -p --prompt -C -D --chdir -R -T -U -r -t'),
  ),
  'nohup builtin busybox toybox setsid unbuffer chronic noglob nocorrect torsocks proxychains proxychains4 fakeroot winpty wsl':
    runsRest(),
  'nice ionice stdbuf': runsRest('-n --adjustment -c --class -i -o -e'),
  'time strace ltrace caffeinate xvfb-run systemd-run unshare nsenter': runsRest(
    '-f --format -o --output -e -t --target --unit',
  ),
  'timeout gtimeout taskset chrt chroot gosu su-exec': runsRest('-s --signal -k --kill-after', 1),
  exec: runsRest('-a'),
  sshpass: runsRest('-p -f -d'),
  command: (args, stdin) => (/^-\w*[vV]/.test(args[0] ?? '') ? [] : runsRest()(args, stdin)),
  flock: either(runsScript('-c --command'), runsRest('-w --timeout -E', 1)),
  'su runuser script sg': either(runsScript('-c --command'), (args, stdin) =>
    args.includes('-c') ? [] : [{ script: stdin }],
  ),
  'sed gsed': (args) => args.flatMap((arg) => /^[\d$]*e (.+)/.exec(arg)?.[1] ?? []).map((script) => ({ script })),
  'nix-shell': runsScript('--run --command'),
  watch: runsJoined('-n --interval'),
  trap: (args) => [{ script: args[0] ?? '' }],
  alias: (args) => args.map((arg) => ({ script: arg.slice(arg.indexOf('=') + 1) })),
  'at batch': (_, stdin) => [{ script: stdin }],
  'hyperfine concurrently': (args) => readArguments(args).operands.map((script) => ({ script })),
  tmux: after(/^(?:new|new-session|new-window|send-keys|run-shell)$/, runsJoined('-s -t -n -c')),
  screen: runsRest('-S'),
  cmd: after(/^\/{1,2}[ck]$/i, (args) => [{ script: args.join(' ').replaceAll('\\', '/') }]),
  'env cross-env': env,
  'npx bunx pnpx uvx': either(runsRest('-p --package --from --with -c', 0), (args) =>
    args[0] === '-c' ? [{ script: args[1] ?? '' }] : [],
  ),
  'npm bundle': after(/^(?:exec|x)$/, runsRest('-p --package')),
  'pnpm yarn bun': packageBinary,
  'tar zip rsync': (args) =>
    args
      .flatMap((arg) => /^--(?:checkpoint-action=exec|to-command|unzip-command|rsync-path)=(.*)/.exec(arg)?.[1] ?? [])
      .map((script) => ({ script })),
  'vi vim nvim ex sqlite3 psql mysql': (args) =>
    args.flatMap((arg) => /^(?:[:+\\]?!|\.shell |\.system )(.*)/.exec(arg)?.[1] ?? []).map((script) => ({ script })),
  'uv poetry pipenv pdm pipx hatch conda mamba micromamba pixi': after(
    /^run$/,
    runsRest('-n --name -p --python --with --project'),
  ),
  'dotenv dotenvx doppler op aws-vault mise direnv infisical': after(/^--$/, runsRest()),
  xargs,
  parallel,
  find,
  'fd fdfind': fd,
  git: either(git, after(/^foreach$/, runsJoined())),
  ssh: elsewhere(ssh),
  'docker podman nerdctl docker-compose': elsewhere(after(/^(?:exec|run)$/, runsRest(CONTAINER_OPTIONS, 1))),
  'kubectl oc lxc incus multipass': elsewhere(after(/^--$/, runsRest())),
  'heroku railway': elsewhere(after(/^run$/, runsJoined('-a --app'))),
  ansible: elsewhere(runsScript('-a --args')),
  'gcloud vagrant fly flyctl': elsewhere(after(/^ssh$/, runsScript('--command -c -C'))),
});

/** The commands that a program would run in its turn. */
export function innerCommands(program: string, args: string[], stdin: string): Inner[] {
  return WRAPPERS.get(program)?.(args, stdin) ?? [];
}
