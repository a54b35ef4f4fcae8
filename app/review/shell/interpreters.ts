// Shells and interpreters: where their code comes from, and what a one-liner in another language does.
import { expandHome } from '../paths.ts';
import { UNKNOWN } from './marks.ts';
import { byName, readArguments, valuesOf, words } from './options.ts';
import type { Access } from './step.ts';

export const SHELLS = words('sh bash zsh dash ksh mksh ash fish csh tcsh');

export type CodeSource =
  | { text: string; args: string[] }
  | { file: string; args: string[] }
  | { stdin: true; args: string[] };

const CODE_OPTIONS = byName({
  'python pypy': '-c',
  'node nodejs bun tsx ts-node': '-e --eval -p --print',
  'perl ruby lua luajit rscript osascript julia groovy elixir': '-e -E',
  php: '-r',
});
const AWKS = words('awk gawk mawk nawk');

function fileOrStdin([file, ...args]: string[]): CodeSource {
  return file === undefined || file === '-' || file === '/dev/stdin' ? { stdin: true, args } : { file, args };
}

function shellCode(args: string[]): CodeSource | undefined {
  const { options, operands } = readArguments(
    args.map((arg) => arg.replace(/^\+(?=[a-z]+$)/i, '-')),
    '-o -O --rcfile --init-file',
    0,
  );
  const flags = options.map(([name]) => name);
  if (flags.includes('-n') || flags.includes('--version')) return undefined;
  if (flags.includes('-c')) return { text: operands[0] ?? '', args: operands.slice(2) };
  return flags.includes('-s') ? { stdin: true, args: operands } : fileOrStdin(operands);
}

/** Where a program takes the code that it runs from, if it is an interpreter. */
export function codeSource(program: string, args: string[]): CodeSource | undefined {
  if (SHELLS.has(program)) return shellCode(args);
  if (program === 'eval') return { text: args.join(' '), args: [] };
  if (program === 'source' || program === '.') return fileOrStdin(args);
  if (program === 'deno')
    return args[0] === 'eval'
      ? { text: args.at(-1) ?? '', args: [] }
      : args.at(-1) === '-'
        ? { stdin: true, args: [] }
        : undefined;
  if (program === 'bun' && /^[a-z-]+$/.test(args[0] ?? '') && !args[0]?.startsWith('-')) return undefined;
  if (AWKS.has(program)) return { text: readArguments(args, '-F -v -f').operands[0] ?? '', args: [] };
  const codeOptions = CODE_OPTIONS.get(program);
  if (!codeOptions) return undefined;
  const parsed = readArguments(
    args.map((arg) => (arg === '-pe' && program === 'node' ? '-p' : arg)),
    `${codeOptions} -m -M -I -r -W -X --require`,
    0,
  );
  const code = valuesOf(parsed, codeOptions);
  if (code.length > 0) return { text: code.join('\n'), args: parsed.operands };
  return program === 'python' && valuesOf(parsed, '-m').length > 0 ? undefined : fileOrStdin(parsed.operands);
}

const STRING = /(?<!\\)(?:"((?:[^"\\]|\\[^])*)"|'((?:[^'\\]|\\[^])*)'|`([^`]*)`)/g;
/** In the outline of some code, each string is its number between quotes. */
const NUMBERED_STRING = /"(\d+)"/g;
const ARGUMENTS = String.raw`\s*\(?([^;\n]{0,200})`;
const EXEC_CALL = new RegExp(
  String.raw`\b(?:system|popen[23]?|Popen|exec(?:Sync|File|FileSync|[lv]p?e?)?|spawn(?:Sync)?|shell_exec|passthru|proc_open|(?:subprocess|sp)\.(?:run|call)|check_(?:call|output)|get(?:status)?output|os\.execute|capture[23]e?|Command|do shell script)\b${ARGUMENTS}`,
  'g',
);
const DELETE_CALL = new RegExp(
  String.raw`\b(?:(rmtree|remove_tree|rm_rf?|remove_dir|remove_entry\w*|removedirs|rimraf(?:\.sync)?|(?:rm|rmdir|remove|emptyDir)Sync|(?:fs|promises|Deno|"\d+"\))\.(?:rm|rmdir|remove))|os\.remove|"\d+"\)\.remove|unlink(?:Sync)?|File(?:Utils)?\.(?:delete|rm|rm_f))\b${ARGUMENTS}`,
  'g',
);
const HOME_CALL = /\b(?:homedir|Path\.home|Dir\.home|env\.HOME|ENV\{HOME)\b/;
const OPENS_FILE = /\b(?:open|fopen|read\w*|file_get_contents|Path|copy\w*|load\w*)\s*\(|File\.read/;
const WRITES_FILE =
  /\b(?:(?:write|append)(?:File|_text|_bytes|TextFile)\w*|file_put_contents|File\.write|truncate\w*)\b/;

export interface CodeEffects {
  /** Commands that it hands to a shell. */
  scripts: string[];
  accesses: Access[];
}

/** Looks for delete, exec and file calls. Their names count only outside strings. */
export function effectsOfCode(program: string, code: string, home: string): CodeEffects {
  const strings: string[] = [];
  const scripts: string[] = [];
  const outline = code.replace(STRING, (_, double?: string, single?: string, backtick?: string) => {
    if (backtick !== undefined && /^(?:perl|ruby|php)$/.test(program)) scripts.push(backtick);
    return `"${strings.push((double ?? single ?? backtick ?? '').replace(/\\(["'\\])/g, '$1')) - 1}"`;
  });
  const stringsIn = (text: string): string[] =>
    [...text.matchAll(NUMBERED_STRING)].map(([, at]) => strings[Number(at)] ?? '');
  const valueOf = (text: string): string[] => {
    const name = /^[$]?\w+(?=\s*[,)]|$)/.exec(text)?.[0].replace('$', '');
    const assigned = name && new RegExp(String.raw`\b${name}\s*=([^;\n]*)`).exec(outline)?.[1];
    return stringsIn(assigned || text.replace(/\).*/, ''));
  };

  for (const [, args = ''] of outline.matchAll(EXEC_CALL)) {
    const [first = '', ...rest] = valueOf(args);
    scripts.push([first, ...rest.map((arg) => (/\s/.test(arg) ? `'${arg.replaceAll("'", '')}'` : arg))].join(' '));
  }
  for (const [, braced] of code.matchAll(/(?:\bqx|%x)[({/]([^)}\n]{1,500})/g)) scripts.push(braced ?? '');

  const accesses: Access[] = [];
  for (const call of outline.matchAll(DELETE_CALL)) {
    const args = call[2] ?? '';
    const receiver = /"\d+"\)\.$/.exec(outline.slice(Math.max(0, call.index - 10), call.index))?.[0] ?? '';
    const [named = stringsIn(receiver)[0] ?? UNKNOWN] = valueOf(args);
    const path = HOME_CALL.test(args) || named === 'HOME' ? home : expandHome(named, home);
    accesses.push({ kind: 'delete', path, recursive: call[1] !== undefined });
  }
  const writes =
    WRITES_FILE.test(outline) || (/\bopen\b/.test(outline) && strings.some((text) => /^(?:[wa][b+]?|>>?)$/.test(text)));
  if (writes || OPENS_FILE.test(outline)) {
    const paths = strings.filter((text) => /^\S*[./]\S+$/.test(text) && !text.includes('://'));
    for (const path of paths) accesses.push({ kind: writes ? 'write' : 'read', path: expandHome(path, home) });
  }
  return { scripts, accesses };
}
