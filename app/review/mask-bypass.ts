// Read and Grep hand a file to the model as it is. In Safe they are kept away from what the verbs would mask.
import { inputText, type ToolCall } from './finding.ts';
import {
  absolute,
  baseName,
  expandHome,
  fitsGlob,
  isWithin,
  normalisePlace,
  type Place,
  type ResolvePaths,
} from './paths.ts';
import { isCredential } from './sensitive-paths.ts';

export interface MaskedFiles extends Place {
  /** The paths of the open logs: files, or folders of them. */
  openLogs: string[];
  resolvePaths?: ResolvePaths;
  /** The paths of all files under a folder, or the path itself for a file. Undefined when there are too many. */
  listFiles?(this: void, path: string): Promise<string[] | undefined>;
}

const SOURCE_EXTENSION =
  /^(?:[cm]?[jt]sx?|py|java|kts?|scala|go|rs|rb|php|cs|swift|c|h|cc|cpp|hpp|exs?|sql|md|html|css|vue|proto)$/;
const SOURCE_TYPES = new Map(
  Object.entries({ python: 'py', rust: 'rs', ruby: 'rb', kotlin: 'kt', csharp: 'cs', elixir: 'ex' }),
);
const NARROW_IT = 'Search a subfolder, or give a glob for source files such as "*.ts".';

function isSource(path: string): boolean {
  return SOURCE_EXTENSION.test(/\.(\w+)$/.exec(path)?.[1] ?? '');
}

/** Grep's `glob` as the patterns of file names that it admits. Where in doubt it admits everything. */
function namePatterns(call: ToolCall): string[] {
  const glob = inputText(call, 'glob') ?? '';
  const type = inputText(call, 'type') ?? '';
  // A glob overrides a type.
  if (glob === '') {
    const extension = SOURCE_TYPES.get(type) ?? type;
    return SOURCE_EXTENSION.test(extension) ? [`*.${extension}`] : ['*'];
  }
  const patterns = glob.split(/\s+/).flatMap((part) => {
    const [, before, choices, after] = /^([^{}]*)\{([^{}]*)\}([^{}]*)$/.exec(part) ?? [];
    return choices === undefined ? part.split(',') : choices.split(',').map((choice) => `${before}${choice}${after}`);
  });
  return patterns.map((pattern) => (/[!{}\\[]/.test(pattern) ? '*' : baseName(pattern).toLowerCase() || '*'));
}

/** Why a Read or a Grep must be denied, in words for the model; undefined when it may go ahead. */
export async function maskBypass(call: ToolCall, files: MaskedFiles): Promise<string | undefined> {
  if (call.tool !== 'Read' && call.tool !== 'Grep') return undefined;
  const { cwd, home } = normalisePlace(files);
  const written = inputText(call, call.tool === 'Read' ? 'file_path' : 'path')?.trim() || '.';
  const named = [written, ...files.openLogs].map((path) => absolute(expandHome(path, home), cwd));
  const real = (await files.resolvePaths?.(named))?.map((path) => absolute(path)) ?? named;
  const [target = cwd] = real;
  // Case is ignored, as macOS and Windows do.
  const targets = [...named.slice(0, 1), target].map((path) => path.toLowerCase());
  const logs = [...named.slice(1), ...real.slice(1)].map((path) => path.toLowerCase());

  if (targets.some((path) => logs.some((log) => isWithin(path, log)))) {
    return `${written} is an open log, and ${call.tool} would show it without masking. Use Inquest’s verbs to search and read it.`;
  }
  if (targets.some(isCredential)) return `${written} holds credentials, so it cannot be read here.`;
  if (call.tool === 'Read') return undefined;

  // Even a list of matching files, or a count, would let a secret be spelled out.
  const patterns = namePatterns(call);
  const isSearched = (path: string): boolean =>
    patterns.some((pattern) => fitsGlob(baseName(path).toLowerCase(), pattern));
  const listed = (await files.listFiles?.(target))?.map((path) => absolute(path, target));
  const searched = listed?.filter(isSearched);
  const couldBeAnything = !searched && !isSource(target) && !patterns.every(isSource);
  const reachesLog = (log: string): boolean =>
    couldBeAnything || isSearched(log) || (searched ?? []).some((path) => isWithin(path.toLowerCase(), log));
  if (logs.some((log) => targets.some((path) => isWithin(log, path)) && reachesLog(log))) {
    return `This search would reach an open log without masking. Use Inquest’s verbs for the log. ${NARROW_IT}`;
  }
  if (couldBeAnything) return `This search could reach a credentials file. ${NARROW_IT}`;
  const credential = searched?.find(isCredential);
  return credential && `This search would reach ${baseName(credential)}, which holds credentials. ${NARROW_IT}`;
}
