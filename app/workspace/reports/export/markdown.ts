import { type Block, type ReportDocument, type Table, visible } from '../document.ts';
import { fenced, literal } from './markdown-text.ts';
import { svgAddress } from './page.ts';

const RULES = { left: ':--', center: ':-:', right: '--:' };

const line = (text: string): string => literal(visible(text).replace(/\s+/g, ' ').trim());

export function toMarkdown({ title, facts, warnings, notes, parts }: ReportDocument): string {
  const blocks = [
    `# ${line(title)}`,
    facts.map(({ label, text }) => `- **${label}:** ${line(text)}`).join('\n'),
    ...warnings.map((text) => write({ kind: 'warning', text })),
    ...notes.map(write),
    ...parts.flatMap((part) => [`## ${line(part.heading)}`, ...part.blocks.map(write)]),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function write(block: Block): string {
  switch (block.kind) {
    case 'words':
      return `**${line(block.label)}**\n\n${literal(visible(block.text))}`.replace(/^/gm, '> ');
    case 'record': {
      const level = block.level ? `**${block.level.toUpperCase()}** · ` : '';
      return `${level}${line(block.place)}\n\n${fenced(visible(block.text), 'text')}`;
    }
    case 'picture':
      return `![${line(block.description)}](${svgAddress(block.svg)})`;
    case 'table':
      return table(block);
    case 'caption':
      return line(block.text);
    case 'warning':
      return `**Warning:** ${line(block.text)}`;
  }
}

function table({ columns, rows }: Table): string {
  return [
    columns.map(({ heading }) => line(heading)),
    columns.map(({ align }) => RULES[align]),
    ...rows.map(({ cells, marked }) => cells.map(line).map((text) => (marked && text ? `**${text}**` : text))),
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
