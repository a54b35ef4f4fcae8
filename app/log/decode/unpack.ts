import { type ByteAccess, type ByteSource } from '../bytes.ts';
import { isBinary, readSpread } from '../formats/sample.ts';
import type { LogFile, OpenOptions } from '../source.ts';
import { Allowance } from './allowance.ts';
import { CODE_IN_JSON, colourStep, ESCAPE, escapedColourStep } from './colours.ts';
import { CONTAINERS, FOREIGN, type Container } from './containers.ts';
import { expand, type Unpacking } from './expand.ts';
import { rewrite, type TextStep } from './rewrite.ts';

/** A file of plain UTF-8 that can be read at any position. */
export interface Unpacked {
  file: LogFile;
  /** The date of the file that a spool stands in for. */
  modifiedMs?: number;
  notices?: string[];
  /** Decodes what has been appended to the original. */
  catchUp?(): Promise<void>;
  /** Copies a file whose samples had no colour codes, for when some turn up. The caller disposes of the copy. */
  withoutColours?(signal: AbortSignal): Promise<Unpacked>;
  dispose?(): Promise<void>;
}

const HEAD_BYTES = 512;
const WINDOWS = 10;
const MAX_DEPTH = 4;
const ARCHIVE_LITTER = /(?:^|\/)(?:__MACOSX\/|\._|\.DS_Store$)/;
/** Text from a web page has no-break spaces in its headers: for every space, or for those that pad a column. */
const PASTED = [/^[^ \n]{0,40}\d\S?\xa0/, /^[^ \n\t,;"]{1,40}\xa0[^ \n]*\xa0/m, /^[^\n\t;"]{0,50}(?: \xa0|\xa0 )/m];

/** The file holds nothing that could be a log. In an archive, that is no reason to refuse the others. */
class NotALog extends Error {}

/** Turns a file into the plain texts that it holds. A file that is plain already comes back as it is. */
export function unpack(
  file: LogFile,
  options: OpenOptions,
  access: ByteAccess,
  signal?: AbortSignal,
): Promise<Unpacked[]> {
  return unpackFile({ file, modifiedMs: file.modifiedMs }, options, {
    access,
    signal,
    allowance: new Allowance(file.name),
    depth: 0,
  });
}

/** Takes over `outer`: it is among the results, or has been disposed of. */
async function unpackFile(outer: Unpacked, options: OpenOptions, unpacking: Unpacking): Promise<Unpacked[]> {
  const { file } = outer;
  const source = unpacking.access.openBytes(file.address);
  try {
    const stat = await source.stat();
    const modifiedMs = outer.modifiedMs ?? stat.modifiedMs;
    const windows = await readSpread(source, stat.size, WINDOWS);
    const head = String.fromCharCode(...windows[0]!.subarray(0, HEAD_BYTES));
    const foreign = FOREIGN.find(({ magic }) => magic.test(head));
    if (foreign) throw new NotALog(`${file.name} is ${foreign.advice}`);

    const container = CONTAINERS.find(({ magic }) => magic.test(head));
    if (container) {
      const members = await unpackContainer({ file, modifiedMs }, source, container, options, unpacking);
      await outer.dispose?.();
      return members;
    }

    const isLivePipe = Boolean(options.follow && stat.temporary) && unpacking.depth === 0;
    return [await asPlainText(outer, { head, windows, modifiedMs, isLivePipe }, options, unpacking)];
  } catch (error) {
    await outer.dispose?.();
    throw error;
  } finally {
    source.close();
  }
}

/** What has been seen of a file. Nothing can be known of what a live pipe has yet to bring. */
interface Glimpse {
  head: string;
  windows: Uint8Array[];
  modifiedMs: number | undefined;
  isLivePipe: boolean;
}

/** The file itself where it can be read as it is, and else a copy. */
async function asPlainText(
  original: Unpacked,
  { head, windows, modifiedMs, isLivePipe }: Glimpse,
  options: OpenOptions,
  { access, signal }: Unpacking,
): Promise<Unpacked> {
  const { file } = original;
  const encoding = encodingOf(head, options.encoding);
  if (!encoding.startsWith('utf-16') && isBinary(windows[0]!)) {
    throw new NotALog(`${file.name} is binary, not text. Export the log as text, JSON or CSV, and open that.`);
  }
  const opening = new TextDecoder(encoding).decode(windows[0]!.subarray(0, 16 * 1024));
  const isDocker = opening.startsWith('{"log":');
  const coloured = windows.some((bytes) =>
    isDocker ? new TextDecoder().decode(bytes).includes(CODE_IN_JSON) : bytes.includes(ESCAPE),
  );
  const conversions = await conversionsFor(opening);

  async function copy(stop: AbortSignal | undefined): Promise<Unpacked> {
    const steps = [colourStep(), ...(isDocker ? [escapedColourStep()] : []), ...conversions];
    const { address, ...rest } = await rewrite(file.address, encoding, steps, access, stop);
    return { file: { ...file, address }, modifiedMs, withoutColours: undefined, ...rest };
  }

  if (encoding === 'utf-8' && !isLivePipe && !coloured && conversions.length === 0) {
    return { ...original, withoutColours: copy };
  }
  const plain = await copy(signal);
  return { ...plain, dispose: () => plain.dispose!().finally(() => original.dispose?.()) };
}

async function unpackContainer(
  { file, modifiedMs }: Unpacked,
  source: ByteSource,
  container: Container,
  options: OpenOptions,
  unpacking: Unpacking,
): Promise<Unpacked[]> {
  if (unpacking.depth === MAX_DEPTH) unpacking.allowance.refuse(`is packed more than ${MAX_DEPTH} layers deep`);
  const { members, damage } = await expand(source, container, unpacking);
  const broken =
    damage && `${file.name} is a ${container.name} file that is cut short, damaged or encrypted (${damage}).`;
  const notices = broken ? [`${broken} What could be read of it is shown.`] : [];
  const texts: Unpacked[] = [];
  try {
    for (let member; (member = members.shift());) {
      const { name, spool } = member;
      if (name !== undefined && ARCHIVE_LITTER.test(name)) {
        await spool.dispose();
        continue;
      }
      const inner: Unpacked = {
        file: {
          ...file,
          name: name === undefined ? file.name : `${file.name}/${name.replace(/^\.?\//, '')}`,
          address: spool.address,
        },
        modifiedMs: member.modifiedMs ?? modifiedMs,
        dispose: () => spool.dispose(),
      };
      try {
        texts.push(...(await unpackFile(inner, options, { ...unpacking, depth: unpacking.depth + 1 })));
      } catch (error) {
        if (name === undefined || !(error instanceof NotALog)) throw error;
        notices.push(`Left out: ${error.message}`);
      }
    }
  } catch (error) {
    for (const { spool } of members) await spool.dispose();
    for (const text of texts) await text.dispose?.();
    throw error;
  }
  const [first, ...others] = texts;
  if (!first)
    throw new NotALog(
      broken
        ? `${broken} Fetch it again, or unpack it yourself.`
        : `${file.name} holds no text. Check that it is the file you meant.`,
    );
  return [{ ...first, notices: [...notices, ...(first.notices ?? [])] }, ...others];
}

/** A byte order mark outranks the user's choice, as it does on the web. */
function encodingOf(head: string, chosen = 'utf-8'): string {
  if (head.startsWith('\xef\xbb\xbf')) return 'utf-8';
  if (/^(?:\xff\xfe|(?:[\t-~]\0){8})/.test(head)) return 'utf-16le';
  if (/^(?:\xfe\xff|(?:\0[\t-~]){8})/.test(head)) return 'utf-16be';
  try {
    return new TextDecoder(chosen).encoding;
  } catch {
    throw new Error(
      `No encoding "${chosen}". Use a label such as utf-8, utf-16le, windows-1252, shift_jis or gb18030.`,
    );
  }
}

async function conversionsFor(start: string): Promise<TextStep[]> {
  const steps: TextStep[] = [];
  if (!start.includes('\n') && /\r./.test(start)) steps.push((text) => text.replaceAll('\r', '\n'));
  if (/^\s*\{\s*"resourceLogs"\s*:/.test(start)) steps.push((await import('./otlp.ts')).otlpStep());
  if (/^\s*\{[^[]{0,200}"results"\s*:\s*\[\s*\[\s*\{\s*"field"/.test(start))
    steps.push((await import('./insights.ts')).insightsStep());
  if (PASTED.some((sign) => sign.test(start)) && !/^[{[]\s*["{]/.test(start))
    steps.push((text) => text.replaceAll('\xa0', ' '));
  if (start.startsWith('__CURSOR=')) steps.push((await import('./journal-export.ts')).journalExportStep());
  return steps;
}
