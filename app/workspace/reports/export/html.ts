import { type Block, escaped, isLong, type ReportDocument, type Table } from '../document.ts';
import { page, paragraph, quotation, svgAddress } from './page.ts';

export function toHtml({ title, facts, warnings, notes, parts }: ReportDocument): string {
  const sections = parts.map(
    ({ heading, blocks }) => `<section><h2>${escaped(heading)}</h2>\n${blocks.map(write).join('\n')}</section>`,
  );
  const body = [...warnings.map((text) => write({ kind: 'warning', text })), ...notes.map(write), ...sections];
  return page({ title, facts, widthPx: 762, body });
}

function write(block: Block): string {
  switch (block.kind) {
    case 'words':
      return quotation(block.label, block.text);
    case 'record': {
      const level = block.level ? `<b class="${block.level}">${block.level.toUpperCase()}</b> · ` : '';
      return `<figure><figcaption>${level}${escaped(block.place)}</figcaption><pre>\n${escaped(block.text)}</pre></figure>`;
    }
    case 'picture':
      return `<img src="${svgAddress(block.svg)}" alt="${escaped(block.description)}">`;
    case 'table':
      return table(block);
    case 'caption':
    case 'warning':
      return paragraph(block.text, block.kind);
  }
}

function table({ columns, rows }: Table): string {
  const row = (tag: string, cells: string[], marked = false): string => {
    const written = cells.map((text, at) => {
      const style = columns[at]!.align + (isLong(text) ? ' long' : '');
      return `<${tag} class="${style}">${escaped(text)}</${tag}>`;
    });
    return `<tr${marked ? ' class="marked"' : ''}>${written.join('')}</tr>`;
  };
  const headings = columns.map(({ heading }) => heading);
  const body = rows.map(({ cells, marked }) => row('td', cells, marked));
  return `<table><thead>${row('th', headings)}</thead><tbody>\n${body.join('\n')}</tbody></table>`;
}
