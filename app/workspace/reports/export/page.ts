// A page that stands alone: it runs no script and fetches nothing.
import { escaped } from '../document.ts';
import { PALETTE } from '../palette.ts';

const COLOURS = Object.entries(PALETTE).map(([name, pair]) => `--${name}:light-dark(${pair.join()})`);

const STYLE = `
:root{color-scheme:light dark;${COLOURS.join(';')}}
body{max-width:var(--width);margin:48px auto;padding:0 24px;background:var(--surface);color:var(--text);font:15px/1.55 Inter,system-ui,sans-serif;overflow-wrap:anywhere}
h1{margin:0 0 12px;font-size:28px;line-height:1.2;letter-spacing:-.02em}h2{margin:0 0 10px;font-size:17px}
section{margin-top:36px}a{color:var(--accent)}p{margin:8px 0;white-space:pre-wrap}
dl{display:flex;flex-wrap:wrap;gap:8px 32px;margin:0 0 20px;padding-bottom:16px;border-bottom:1px solid var(--border)}dd{margin:0;font-size:13px}
dt,.label{color:var(--text-faint);font-size:11px;font-weight:600;letter-spacing:.04em;text-transform:uppercase}
blockquote{margin:12px 0;padding-left:14px;border-left:2px solid var(--accent)}blockquote p{margin:2px 0}
figure{margin:12px 0;padding:10px 12px;border-radius:8px;background:var(--surface-sunken)}
figcaption,.caption{color:var(--text-faint);font-size:12px}.error,.fatal{color:var(--danger)}.warn{color:var(--warning)}
pre{margin:4px 0 0;font:12px/1.5 ui-monospace,Menlo,Consolas,monospace;white-space:pre-wrap}
img{display:block;max-width:100%;border:1px solid var(--border);border-radius:8px}
table{width:100%;border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums;overflow-wrap:break-word}
th,td{padding:5px 10px;border-bottom:1px solid var(--border);vertical-align:top}th{color:var(--text-faint);font-size:12px}.long{overflow-wrap:anywhere}
.left{text-align:left}.center{text-align:center}.right{text-align:right}.marked{background:var(--warning-soft);font-weight:600}
.warning{padding:8px 12px;border-radius:8px;background:var(--warning-soft);color:var(--warning);font-size:13px}
nav{display:flex;justify-content:space-between;margin-top:8px}
@media print{:root{color-scheme:light}body{margin:0}figure,tr,img{break-inside:avoid}h2{break-after:avoid}}`;

export const paragraph = (text: string, style = ''): string => `<p class="${style}">${escaped(text)}</p>`;

export const quotation = (label: string, text: string): string =>
  `<blockquote>${paragraph(label, 'label')}${paragraph(text)}</blockquote>`;

interface Page {
  title: string;
  facts: { label: string; text: string }[];
  widthPx: number;
  /** Markup. */
  body: string[];
}

export function page({ title, facts, widthPx, body }: Page): string {
  const terms = facts.map(({ label, text }) => `<div><dt>${escaped(label)}</dt><dd>${escaped(text)}</dd></div>`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>${STYLE}\nbody{--width:${widthPx}px}</style>
<main>
<h1>${escaped(title)}</h1>
<dl>${terms.join('')}</dl>
${body.join('\n')}
</main>
</html>
`;
}

/** As an image, an SVG can neither run nor fetch anything. */
export function svgAddress(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg).replace(/[()']/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`)}`;
}
