// A model's words, which a log may have steered, as inert elements: no markup of their own, and nothing that loads.
import DOMPurify from 'dompurify';
import { Marked, type Token } from 'marked';
import { CITATION } from '../../../assistant/transcript/citations.ts';

const CITATION_HERE = new RegExp(`^${CITATION.source}`);
const ALLOWED_TAGS = 'a blockquote br cite code del em hr li ol p pre strong table tbody td th thead tr ul'.split(' ');

const marked = new Marked({
  breaks: true,
  // With no tokenizer for it, HTML is text.
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    heading({ tokens }) {
      return `<p><strong>${this.parser.parseInline(tokens)}</strong></p>`;
    },
    image(image) {
      return this.link({ ...image, type: 'link', tokens: [textToken(`Image: ${image.text}`)] });
    },
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
  },
  extensions: [
    {
      name: 'citation',
      level: 'inline',
      tokenizer(source) {
        const [raw] = CITATION_HERE.exec(source) ?? [];
        return raw === undefined ? undefined : { type: 'citation', raw };
      },
      renderer: ({ raw }) => Object.assign(document.createElement('cite'), { textContent: raw }).outerHTML,
    },
  ],
});

function textToken(text: string): Token {
  return { type: 'text', raw: text, text };
}

/** While an answer streams only its last block changes, so each is drawn by itself. */
export function blocksOf(markdown: string): Token[] {
  return marked.lexer(markdown).filter(({ type }) => type !== 'space');
}

/** Each citation is a `cite` element that holds what was written. */
export function renderBlock(block: Token): DocumentFragment {
  const fragment = DOMPurify.sanitize(marked.parser([block]), {
    ALLOWED_TAGS,
    ALLOWED_ATTR: ['href', 'align', 'start'],
    ALLOW_DATA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  if (!fragment) throw new Error('The text could not be made safe to draw.');
  fragment.querySelectorAll('a').forEach(confine);
  fragment.querySelectorAll('table').forEach((table) => (table.tabIndex = 0));
  return fragment;
}

/** A link leads only to the web, in another tab, and always shows which site it leads to. */
function confine(link: HTMLAnchorElement): void {
  if (!/^https?:\/\//i.test(link.getAttribute('href') ?? '') || link.host === '')
    return link.replaceWith(...link.childNodes);
  Object.assign(link, { target: '_blank', rel: 'noopener noreferrer' });
  link.dataset.tip = link.href;
  if (!`${link.textContent}/`.startsWith(`${link.origin}/`)) link.after(` (${link.host})`);
}
