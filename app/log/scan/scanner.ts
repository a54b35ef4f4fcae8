import type { ByteStat } from '../bytes.ts';
import { CODE_IN_JSON } from '../decode/colours.ts';
import type { DetectedFormat } from '../formats/choice.ts';
import { Kernels } from '../kernels/kernels.ts';
import type { MaskSettings } from '../log.ts';
import type { Masker, ScanHost } from '../platform.ts';
import { rowsBetween, rowsWithCode } from '../query/rows.ts';
import type { LogRecord } from '../record.ts';
import type { ByteAddress, OpenOptions } from '../source.ts';
import type { Block } from './block.ts';
import { ColumnReader } from './columns.ts';
import { frame, likelyRange, reload, type Framed } from './framing.ts';
import { TextFields } from './text-fields.ts';
import { headsOfShapes } from './heads.ts';
import { headsOfLines } from './line-heads.ts';
import { buildIndex } from './indexing.ts';
import { applyEdits, findEdits, RecordMasker } from './masking.ts';
import { openFile, type OpenFile } from './open-file.ts';
import { readRecords, renderRecords } from './records.ts';
import { statelessRegex } from './regex.ts';
import { findRegex, findText, rowsThatMayHold } from './search.ts';
import { shapedRecords, type Shaped } from './shapes.ts';
import type { Answer, AnswerTask, FileSpec, IndexResult, IndexTask, Need, RecordsTask, RenderTask } from './tasks.ts';

/** Does the work that needs a file's bytes. Each worker has one. */
export class Scanner {
  private readonly kernels = new Kernels();
  private readonly files = new Map<number, Promise<OpenFile>>();
  private readonly maskers = new Map<string, Promise<Masker>>();
  /** Tasks that use the kernels' memory take turns. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly host: ScanHost) {}

  /** Undefined when the task is not exact and no record's start could be guessed. */
  index(task: IndexTask): Promise<IndexResult | undefined> {
    return this.inTurn(task.file, likelyRange(task), async (file) => {
      const framed = await frame(file, this.kernels, task);
      if (!framed) return undefined;
      const { block } = framed;
      const coloured = task.file.seeksColours && hasColours(framed);
      const shaped = shapesOf(block);
      const heads =
        framed.heads ??
        (shaped ? headsOfShapes(block, shaped()) : headsOfLines(block, file.reader.framing.kind === 'lines'));
      const index = buildIndex(framed, heads, task.file.offsetMs);
      // The block still holds the documents that are not records.
      const answers =
        index.levels.length === block.rows ? await this.answerAll(task.needs, block, heads.messageStarts, shaped) : [];
      return { index, answers, coloured };
    });
  }

  answer({ file: spec, bounds, edits, needs }: AnswerTask): Promise<Answer[]> {
    const { origin, firstStart, lastEnd } = bounds;
    return this.inTurn(spec, [origin + firstStart, origin + lastEnd], async (file) => {
      const raw = await reload(file, this.kernels, bounds);
      const messageStarts = edits ? bounds.messageStarts?.slice() : bounds.messageStarts;
      const block = edits ? applyEdits(raw, edits, messageStarts) : raw;
      return this.answerAll(needs, block, messageStarts, shapesOf(block));
    });
  }

  async records(task: RecordsTask): Promise<LogRecord[]> {
    const file = await this.open(task.file);
    return readRecords(file, task, task.mask && (await this.masker(file, task.mask)));
  }

  async render(task: RenderTask): Promise<Uint8Array<ArrayBuffer>> {
    const file = await this.open(task.file);
    return renderRecords(file, task, task.mask && (await this.masker(file, task.mask)));
  }

  /** For detection that runs a user's patterns, and so must not run on the caller's thread. */
  async detect(address: ByteAddress, stat: ByteStat, options: OpenOptions): Promise<DetectedFormat> {
    const { detectFormat } = await import('../formats/detect.ts');
    const source = this.host.openBytes(address);
    return detectFormat(source, stat, options).finally(() => source.close());
  }

  async forget(fileId: number): Promise<void> {
    const file = this.files.get(fileId);
    this.files.delete(fileId);
    await this.turn;
    (await file)?.source.close();
  }

  private open(spec: FileSpec): Promise<OpenFile> {
    if (!this.files.has(spec.id)) this.files.set(spec.id, openFile(spec, this.host));
    return this.files.get(spec.id)!;
  }

  private async masker(file: OpenFile, settings: MaskSettings): Promise<RecordMasker> {
    const key = JSON.stringify(settings);
    if (!this.maskers.has(key)) this.maskers.set(key, this.host.loadMasker(settings));
    return new RecordMasker(file, await this.maskers.get(key)!);
  }

  /** The range is fetched while earlier tasks finish. */
  private async inTurn<T>(spec: FileSpec, range: [number, number], work: (file: OpenFile) => Promise<T>): Promise<T> {
    const file = await this.open(spec);
    await file.source.expect?.(...range);
    const result = this.turn.then(() => work(file));
    this.turn = result.catch(() => undefined);
    return result;
  }

  private async answerAll(
    needs: Need[],
    block: Block,
    messageStarts: Uint16Array | undefined,
    shaped: (() => Shaped) | undefined,
  ): Promise<Answer[]> {
    const fields = needs.flatMap((need) => ('field' in need ? need.field : []));
    const columns = new ColumnReader(block, messageStarts && new TextFields(block, messageStarts, fields), shaped);
    const answers: Answer[] = [];
    for (const need of needs) {
      answers.push(
        need.kind === 'secrets'
          ? findEdits(block, await this.masker(block.file, need.mask))
          : answerOf(need, block, columns),
      );
    }
    return answers;
  }
}

function shapesOf(block: Block): (() => Shaped) | undefined {
  let shaped: Shaped | undefined;
  return block.reader.outline && (() => (shaped ??= shapedRecords(block)));
}

function hasColours({ block, mayHoldEscape }: Framed): boolean {
  const { plan } = block.file.spec.choice;
  const isDocker = plan.kind === 'wrapped' && plan.wrapper === 'docker';
  const holds = (text: string): boolean => rowsThatMayHold(block, text).length > 0;
  return isDocker ? holds(CODE_IN_JSON) : mayHoldEscape && holds('\x1b');
}

function answerOf(need: Exclude<Need, { kind: 'secrets' }>, block: Block, columns: ColumnReader): Answer {
  switch (need.kind) {
    case 'field':
      return columns.field(need.field);
    case 'number':
      return columns.numberAfter(need.field, need.word);
    case 'shapes':
      return columns.messageShapes(need.rules);
    case 'novelties':
      return columns.novelties();
    case 'text':
      return findText(block, need.text);
    case 'regex':
      return findRegex(block, need);
    case 'matches': {
      const { codes, accepted } = columns.matching(need.field, statelessRegex(need));
      return rowsWithCode(rowsBetween(0, block.rows), codes, accepted);
    }
  }
}
