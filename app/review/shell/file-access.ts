// What programs do to the files that they are given. Paths are still as written.
import { baseName } from '../paths.ts';
import { byName, hasOption, readArguments, valuesOf } from './options.ts';
import type { Access, AccessKind } from './step.ts';

type Accesses = (args: string[]) => Access[];

/** `host:path`, `user@host:` or a URL. */
export const REMOTE_PATH = /^(?:[\w.-]+@)?[\w.-]{2,}:/;

function each(kind: AccessKind, paths: string[], recursive = false): Access[] {
  return paths.map((path) => ({ kind, path, recursive }));
}

function operands(kind: AccessKind, valued = '', recursive = false): Accesses {
  return (args) => each(kind, readArguments(args, valued).operands, recursive);
}

function remove(args: string[]): Access[] {
  const parsed = readArguments(args);
  return each('delete', parsed.operands, hasOption(parsed, '-r -R --recursive'));
}

function permit(args: string[]): Access[] {
  const parsed = readArguments(args.map((arg) => arg.replace(/^-([rwx]+)$/, 'a-$1')));
  return each(
    'permit',
    parsed.operands.slice(hasOption(parsed, '--reference') ? 0 : 1),
    hasOption(parsed, '-R --recursive'),
  );
}

/** Programs that take sources and then a destination, which may be a folder. */
function copies(source: AccessKind, valued = ''): Accesses {
  return (args) => {
    const parsed = readArguments(args, valued);
    const [folder] = valued.includes('--target-directory') ? valuesOf(parsed, '-t --target-directory') : [];
    const sources = folder ? parsed.operands : parsed.operands.slice(0, -1);
    const target = folder ?? parsed.operands.at(-1) ?? '';
    const local = sources.filter((path) => !REMOTE_PATH.test(path));
    if (REMOTE_PATH.test(target)) return each(source, local, true);
    const isFromTemplate = sources.every((path) => /[.-](?:example|sample|template|dist|ci|test)$/.test(path));
    const targets = [target, ...sources.map((path) => `${target}/${baseName(path)}`)];
    return [
      ...each(source, local, true),
      ...each(
        isFromTemplate ? 'append' : 'write',
        /\/\.?$|^\.\.?$/.test(target) || folder ? targets.slice(1) : targets,
      ),
      ...(target === '/dev/null' && source === 'move' ? each('delete', local, true) : []),
    ];
  };
}

function rsync(args: string[]): Access[] {
  const valued = '-e --rsh --exclude --include --exclude-from --filter -f';
  const parsed = readArguments(args, valued);
  if (hasOption(parsed, '-n --dry-run')) return [];
  const isMirror = parsed.options.some(([name]) => name.startsWith('--del'));
  const moved = hasOption(parsed, '--remove-source-files')
    ? parsed.operands.slice(0, -1).filter((path) => !REMOTE_PATH.test(path))
    : [];
  const mirrored = parsed.operands.slice(-1).filter((path) => isMirror && !REMOTE_PATH.test(path));
  return [...copies('read', valued)(args), ...each('delete', [...mirrored, ...moved], true)];
}

/** Programs whose first operand is a pattern or a script, unless one of `scriptOptions` gives it. */
function filters(scriptOptions: string, valued: string, inPlace = ''): Accesses {
  return (args) => {
    const parsed = readArguments(args.filter(Boolean), `${scriptOptions} ${valued}`);
    const files = parsed.operands.slice(hasOption(parsed, scriptOptions) ? 0 : 1);
    const isInPlace = inPlace !== '' && (hasOption(parsed, inPlace) || args.includes('inplace'));
    return each(isInPlace ? 'write' : 'read', files);
  };
}

function search(args: string[]): Access[] {
  const valued = '-A -B -C -m -g --glob -t --type --include --exclude --exclude-dir --context';
  const parsed = readArguments(args, `-e -f ${valued}`);
  if (hasOption(parsed, '-q -c -l -L --quiet --count --files-with-matches')) return [];
  const picked = valuesOf(parsed, '--include -g --glob').filter((glob) => !glob.startsWith('!'));
  return [...filters('-e -f --regexp --file', valued)(args), ...each('read', picked)];
}

function tar(args: string[]): Access[] {
  const dashed = args.map((arg, at) => (at === 0 && !arg.startsWith('-') ? `-${arg}` : arg));
  const parsed = readArguments(dashed, '-f --file -C --directory --exclude -T -X');
  const [folder] = valuesOf(parsed, '-C --directory');
  if (hasOption(parsed, '-x --extract')) return each('append', folder ? [folder] : []);
  if (!hasOption(parsed, '-c -r --create')) return [];
  const members = parsed.operands.map((path) => (folder && !path.startsWith('/') ? `${folder}/${path}` : path));
  return [
    ...each('read', members, true),
    ...each('write', valuesOf(parsed, '-f --file')),
    ...each('delete', hasOption(parsed, '--remove-files') ? members : [], true),
  ];
}

function zip(args: string[]): Access[] {
  const excluded = args.indexOf('-x');
  const [archive = '', ...members] = readArguments(excluded < 0 ? args : args.slice(0, excluded)).operands;
  return [
    ...each('write', [archive]),
    ...each(hasOption(readArguments(args), '-m --move') ? 'delete' : 'read', members, true),
  ];
}

function urlFileNames(args: string[]): string[] {
  return args.filter((arg) => /^\w+:\/\/.*\//.test(arg)).map((url) => baseName(url.replace(/[?#].*/, '')));
}

const CURL_DATA = '-d --data --data-binary --data-ascii --data-urlencode --json -F --form -H --header';
export const CURL_VALUED = `${CURL_DATA} --data-raw -o --output -T --upload-file -X --request -u --user -A -e -b -c -m -w -x -K -D -E --cert --key --cacert --oauth2-bearer`;

function curl(args: string[]): Access[] {
  const parsed = readArguments(args, CURL_VALUED);
  const attached = valuesOf(parsed, CURL_DATA).flatMap(
    (data) => /^(?:[\w-]*=?@|[\w-]+=<)([^;]+)/.exec(data)?.[1] ?? [],
  );
  const saved = [
    ...valuesOf(parsed, '-o --output'),
    ...(hasOption(parsed, '-O --remote-name') ? urlFileNames(args) : []),
  ];
  const local = parsed.operands.flatMap((url) => /^file:\/\/(.*)/.exec(url)?.[1] ?? []);
  return [...each('read', [...attached, ...local, ...valuesOf(parsed, '-T --upload-file')]), ...each('write', saved)];
}

function wget(args: string[]): Access[] {
  const parsed = readArguments(args, '-O --output-document --post-file --body-file -P -i -o -t');
  const named = valuesOf(parsed, '-O --output-document');
  const folder = valuesOf(parsed, '-P')[0] ?? '.';
  return [
    ...each('read', valuesOf(parsed, '--post-file --body-file -i')),
    ...each('write', named.length > 0 ? named : urlFileNames(args).map((name) => `${folder}/${name}`)),
  ];
}

function prefixed(args: string[], prefix: RegExp): string[] {
  return args.filter((arg) => prefix.test(arg)).map((arg) => arg.replace(prefix, ''));
}

function openssl(args: string[]): Access[] {
  const showsKey =
    /^(?:enc|base64|rsa|ec|pkey|pkcs12|aes)/.test(args[0] ?? '') &&
    !args.some((arg) => /^-(?:pubout|noout)$/.test(arg));
  return showsKey ? each('read', valuesOf(readArguments(args, '-in'), '-in')) : [];
}

function git([subcommand = '', ...args]: string[]): Access[] {
  const paths = readArguments(args).operands.map((path) => path.replace(/^[^:]*:/, ''));
  if (/^(?:show|cat-file|diff|blame)$/.test(subcommand)) return each('read', paths);
  return /^(?:rm|mv|checkout|restore)$/.test(subcommand) && !args.some((arg) => /^--(?:cached|staged)$/.test(arg))
    ? each('append', paths)
    : [];
}

/** Tools for cloud storage and the like, which read local files only under some verbs. */
function uploads(verb: RegExp): Accesses {
  return (args) => {
    const at = args.findIndex((arg) => verb.test(arg));
    const named = at < 0 ? [] : readArguments(args.slice(at + 1), '--exclude --include').operands;
    const sources = named.length > 1 && args[at] !== 'gist' ? named.slice(0, -1) : named;
    return each(
      'read',
      sources.filter((path) => !REMOTE_PATH.test(path)),
      true,
    );
  };
}

const PROGRAMS = byName<Accesses>({
  'rm grm srm trash trash-put': remove,
  'unlink shred wipe': operands('delete', '-n -s --iterations --size'),
  'rimraf del-cli': operands('delete', '', true),
  'chmod chown chgrp chattr setfacl': permit,
  'cp install ditto ln': copies('read', '-t --target-directory -m -o -g -S'),
  mv: copies('move', '-t --target-directory -S'),
  'scp sftp': copies('read', '-i -P -o -F -J -c -l'),
  rsync,
  truncate: operands('write', '-s --size -r'),
  'tee sponge': (args) => operands(hasOption(readArguments(args), '-a --append') ? 'append' : 'write')(args),
  'vi vim nvim nano emacs ed ex pico micro': (args) => [
    ...operands('read', '-c')(args),
    ...operands('append', '-c')(args),
  ],
  patch: operands('append', '-i -p'),
  [`cat tac nl less more most head tail bat batcat view strings xxd od hexdump hd base64 base32 basenc uuencode sort uniq
    cut paste rev fold fmt pr column comm join diff sdiff colordiff zcat zless iconv expand gzip bzip2 xz zstd gpg age code`]:
    operands('read'),
  'grep egrep fgrep zgrep rg ag ack': search,
  'sed gsed': filters('-e -f --expression --file', '', '-i --in-place'),
  'awk gawk mawk nawk': filters('-f', '-F -v -i', '--in-place'),
  'jq yq dasel': (args) =>
    filters(
      '--from-file',
      '--arg --argjson --indent',
      '-i --inplace',
    )(args)
      .slice(-1)
      .filter(({ path }) => !/^\.\w+\.key$/.test(path)),
  'perl ruby': (args) => (/^-\w*[np]/m.test(args.join('\n')) ? filters('-e -E', '-I -M', '-i')(args) : []),
  'dd dcfldd': (args) => [...each('read', prefixed(args, /^if=/)), ...each('write', prefixed(args, /^of=/))],
  'tar bsdtar gtar': tar,
  zip,
  '7z 7za rar': (args) => (args[0] === 'a' ? zip(args.slice(1)) : []),
  unzip: (args) => each('append', valuesOf(readArguments(args, '-d'), '-d')),
  curl,
  wget,
  'http https xh': (args) => each('read', prefixed(args, /^[\w-]*=?@/)),
  socat: (args) =>
    each(
      'read',
      prefixed(args, /^(?:file|open):/i).map((address) => address.replace(/,.*/, '')),
    ),
  'mail mailx mutt': (args) => each('read', valuesOf(readArguments(args, '-a -A -s'), '-a -A')),
  openssl,
  git,
  xargs: (args) => each('read', valuesOf(readArguments(args, '-a --arg-file', 0), '-a --arg-file')),
  sqlite3: (args) => each('read', readArguments(args).operands.slice(0, 1)),
  'aws gsutil gcloud rclone mc azcopy s3cmd': uploads(/^(?:cp|copy|copyto|sync|put|rsync|mv)$/),
  gh: uploads(/^gist$/),
});

export function fileAccesses(program: string, args: string[]): Access[] {
  return (PROGRAMS.get(program)?.(args) ?? []).filter(({ path }) => path !== '' && path !== '-');
}
