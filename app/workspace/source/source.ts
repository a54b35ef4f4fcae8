import type { ReadableAtom } from 'nanostores';
import * as z from 'zod';
import type { Core } from '../core.ts';
import { createFinder, type Finder } from './finder.ts';
import { findFrames, type Place } from './frames.ts';
import type { SourceFile } from './match.ts';
import { createRoots, type Roots } from './roots.ts';
import { declarationLine, placesOf } from './symbols.ts';

const LISTED_CANDIDATES = 10;

const paneSchema = z.object({ path: z.string(), line: z.int().positive().optional() }).nullable().catch(null);

/** One of `file` and `fqn`; with neither, the file that is shown. */
export interface SourceRequest {
  /** A path, the end of one, or a whole stack frame. */
  file?: string;
  fqn?: string;
  method?: string;
  line?: number;
}

export interface SourceText {
  file: SourceFile;
  lines: string[];
  /** The line that was asked for, from 1. It may lie past the end, when the log is of another version. */
  line?: number;
}

export interface Source {
  readonly roots: Roots;
  readonly finder: Finder;
  /** The file that the Source tab shows, by its real path. */
  readonly shown: ReadableAtom<z.infer<typeof paneSchema>>;
  /** Finds and reads one text file under a root. Refuses, with the candidates, when several fit. */
  read(request: SourceRequest): Promise<SourceText>;
  /** Shows a file on the Source tab. */
  show(file: SourceFile, line?: number): Promise<void>;
}

export function createSource(core: Core): Source {
  const roots = createRoots(core);
  const finder = createFinder(core.files, roots);
  const pane = core.view.pane('source', paneSchema);

  async function byPath(written: string): Promise<Found> {
    const [frame] = findFrames(written);
    const [, path = written, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(written) ?? [];
    const place: Place = frame?.whole || /[\s(]/.test(written) ? (frame ?? { path }) : { path };
    const exact = await finder.exactly(place.path);
    return {
      files: exact.length > 0 ? exact : await finder.match(place),
      line: frame?.line ?? (Number(line) || undefined),
    };
  }

  async function byName(fqn: string): Promise<Found> {
    for (const { places, members } of placesOf(fqn)) {
      for (const place of places) {
        const files = await finder.match(place);
        if (files.length > 0) return { files, members };
      }
    }
    return { files: [] };
  }

  async function findOne({ file, fqn }: SourceRequest): Promise<Found & { file: SourceFile }> {
    const wanted = fqn ?? file ?? pane.state.get()?.path;
    if (wanted === undefined) throw new Error('No file is shown yet. Give file or fqn.');
    const search = fqn === undefined ? byPath : byName;
    let found = await search(wanted);
    if (found.files.length === 0) {
      finder.forget();
      found = await search(wanted);
    }
    if (found.files.length > 1) throw new Error(describeAmbiguity(wanted, found.files));
    if (found.files[0]) return { ...found, file: found.files[0] };
    const granted = await roots.granted();
    const where = granted.length > 0 ? `under ${granted.join(', ')}` : 'to show, because there is no source root';
    throw new Error(`There is no ${wanted} ${where}. Add the folder that holds it as a source root.`);
  }

  async function read(request: SourceRequest): Promise<SourceText> {
    const { file, members = [], line: written } = await findOne(request);
    const text = await core.files.readText(file.path);
    if (text.includes('\0')) throw new Error(`${file.name} is not UTF-8 text, so it cannot be shown.`);
    const lines = text.replace(/(?:\r?\n|\r)$/, '').split(/\r?\n|\r/);
    let declared: number | undefined;
    for (const member of members) declared = declarationLine(lines, member, declared) ?? declared;
    if (request.method !== undefined) {
      declared = declarationLine(lines, request.method, declared && declared + 1);
      if (!declared) throw new Error(`${file.name} declares no ${request.method}. It may be inherited: leave it out.`);
    }
    return { file, lines, line: request.line ?? declared ?? written };
  }

  return {
    roots,
    finder,
    read,
    shown: pane.state,
    show: ({ path }, line) => pane.show({ path, line: line || undefined }, { tab: 'source' }),
  };
}

interface Found {
  files: SourceFile[];
  line?: number;
  /** Types and functions to find in the file, each inside the one before. */
  members?: string[];
}

function describeAmbiguity(wanted: string, files: SourceFile[]): string {
  const listed = files.slice(0, LISTED_CANDIDATES).map(({ path }) => path);
  const more = files.length > listed.length ? ` and ${files.length - listed.length} more` : '';
  return `${wanted} fits ${files.length} files. Name one of them: ${listed.join(', ')}${more}.`;
}
