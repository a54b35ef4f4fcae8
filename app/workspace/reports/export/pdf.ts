// The browser's build of pdfmake runs under Node too, and cannot reach the disk.
import pdfMake from 'pdfmake/build/pdfmake.min.js';
import courier from 'pdfmake/build/standard-fonts/Courier.js';
import roboto from 'pdfmake/build/vfs_fonts.js';
import type { Content, CustomTableLayout, TDocumentDefinitions } from 'pdfmake/interfaces';
import type { Block, ReportDocument, Table } from '../document.ts';
import { type Colour, onPaper } from '../palette.ts';
import { createTypesetter, type Typesetter } from './pdf-text.ts';

const WARNING = { color: onPaper('warning'), fillColor: onPaper('warning-soft') };
const LEVEL_COLOURS: Record<string, Colour> = { warn: 'warning', error: 'danger', fatal: 'level-fatal' };
const MARGIN_PT = 48;
/** A4, less its margins. */
const WIDTH_PT = 595 - 2 * MARGIN_PT;
const PICTURE_HEIGHT_PT = 640;
const CELL_PADDING_PT = 4;
const CELL_CHAR_PT = 4.9;
const SPELT_OUT = String.raw`Characters that this PDF's fonts lack are written as \u{code}. The HTML export shows them as they are, and prints as a PDF too.`;

pdfMake.addVirtualFileSystem(roboto);
pdfMake.addFontContainer(courier);
pdfMake.setUrlAccessPolicy(() => false);

export async function toPdf(document: ReportDocument): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await pdfMake.createPdf(define(document)).getBuffer());
}

function define({ title, facts, warnings, notes, parts }: ReportDocument): TDocumentDefinitions {
  const type = createTypesetter();
  const draw = (block: Block): Content => drawBlock(block, type);
  const content: Content[] = [
    { text: type.text(title), fontSize: 20, bold: true, lineHeight: 1, marginBottom: 10 },
    { columns: facts.map((fact) => [label(fact.label), { text: type.text(fact.text), fontSize: 9 }]), columnGap: 16 },
    { canvas: [{ type: 'line', x1: 0, y1: 8, x2: WIDTH_PT, y2: 8, lineColor: onPaper('border') }], marginBottom: 10 },
    ...warnings.map((text) => draw({ kind: 'warning', text })),
    ...notes.map(draw),
    ...parts.flatMap(({ heading, blocks }): Content[] => {
      const head: Content = { text: type.text(heading), fontSize: 12.5, bold: true, margin: [0, 16, 0, 5] };
      const drawn = blocks.map(draw);
      // An unbreakable stack is cut off if it outgrows a page, which a picture never does.
      if (blocks[0]?.kind === 'picture') return [{ stack: [head, drawn[0]!], unbreakable: true }, ...drawn.slice(1)];
      return [{ ...head, headlineLevel: 1 }, ...drawn];
    }),
  ];
  if (type.hasSpeltOut()) content.splice(3, 0, draw({ kind: 'warning', text: SPELT_OUT }));
  return {
    info: { title, creator: 'Inquest' },
    pageSize: 'A4',
    pageMargins: MARGIN_PT,
    defaultStyle: { fontSize: 10, lineHeight: 1.2, color: onPaper('text') },
    pageBreakBefore: ({ headlineLevel, startPosition }) => headlineLevel === 1 && startPosition.verticalRatio > 0.88,
    footer: (page, pages) => ({
      text: `${page} of ${pages}`,
      alignment: 'center',
      fontSize: 8,
      color: onPaper('text-faint'),
      marginTop: 16,
    }),
    content,
  };
}

function label(text: string): Content {
  return { text: text.toUpperCase(), fontSize: 7, bold: true, characterSpacing: 0.4, color: onPaper('text-faint') };
}

function drawBlock(block: Block, { text, code }: Typesetter): Content {
  switch (block.kind) {
    case 'words':
      return box([label(block.label), { text: text(block.text), preserveLeadingSpaces: true }], { rule: 1.5 });
    case 'record': {
      const level = { text: block.level ? `${block.level.toUpperCase()}  ` : '', bold: true };
      const place = [{ ...level, color: onPaper(LEVEL_COLOURS[block.level ?? ''] ?? 'text-faint') }, text(block.place)];
      return box(
        [
          { text: place, fontSize: 8, color: onPaper('text-faint'), marginBottom: 3 },
          { text: code(block.text), fontSize: 8, lineHeight: 1.3, preserveLeadingSpaces: true },
        ],
        { fillColor: onPaper('surface-sunken') },
      );
    }
    case 'picture':
      return { svg: text(block.svg), fit: [WIDTH_PT, PICTURE_HEIGHT_PT], marginBottom: 4 };
    case 'table':
      return table(block, text);
    case 'caption':
      return { text: text(block.text), fontSize: 8, color: onPaper('text-faint'), marginBottom: 4 };
    case 'warning':
      return box([{ text: text(block.text), fontSize: 9, color: WARNING.color }], WARNING);
  }
}

/** A table of one cell, which unlike a drawn rectangle can run over pages. */
function box(stack: Content[], { fillColor, rule = 0 }: { fillColor?: string; rule?: number }): Content {
  const layout: CustomTableLayout = {
    hLineWidth: () => 0,
    vLineWidth: (line) => (line === 0 ? rule : 0),
    vLineColor: onPaper('accent'),
    paddingLeft: () => 8,
    paddingRight: () => 8,
    paddingTop: () => (rule ? 1 : 6),
    paddingBottom: () => (rule ? 0 : 5),
  };
  return { table: { widths: [WIDTH_PT - 16 - rule], body: [[{ stack, fillColor }]] }, layout, marginBottom: 7 };
}

function table(block: Table, text: Typesetter['text']): Content {
  const row = (cells: string[], style: object): Content[] =>
    cells.map((cell, at) => ({ text: text(cell), alignment: block.columns[at]!.align, ...style }));
  const headings = block.columns.map(({ heading }) => heading);
  const body = block.rows.map(({ cells, marked }) =>
    row(cells, marked ? { bold: true, fillColor: WARNING.fillColor } : {}),
  );
  return {
    table: {
      headerRows: 1,
      widths: widthsOf(block),
      body: [row(headings, { bold: true, color: onPaper('text-faint') }), ...body],
    },
    layout: { hLineWidth: (line) => (line === 0 ? 0 : 0.5), hLineColor: onPaper('border'), vLineWidth: () => 0 },
    fontSize: 8.5,
    marginBottom: 5,
  };
}

/** Narrow columns get all that they need, and wide ones share the rest, so that none leaves the page. */
function widthsOf({ columns, rows }: Table): number[] {
  const wanted = columns.map(
    ({ heading }, at) =>
      CELL_CHAR_PT * (1 + rows.reduce((most, { cells }) => Math.max(most, cells[at]!.length), heading.length)),
  );
  const room = WIDTH_PT - 2 * CELL_PADDING_PT * columns.length;
  let [left, widest] = [room, Infinity];
  for (const [done, width] of wanted.toSorted((a, b) => a - b).entries()) {
    widest = left / (columns.length - done);
    if (width > widest) break;
    left -= width;
  }
  const widths = wanted.map((width) => Math.min(width, widest));
  const total = widths.reduce((sum, width) => sum + width, 0);
  return widths.map((width) => (width * room) / total);
}
