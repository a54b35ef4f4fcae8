// Masks what no query gave: filters, notes, names and source code.
import { PLACEHOLDER } from '../../../protocol/placeholder.ts';

type Mask = (text: string) => string;

const INLINE_TAGS = new Set('a b code del em i ins kbd mark small span strong u tspan'.split(' '));
/** Attributes that hold words. None of them is drawn, except a placeholder, which is ours. */
const WORDY = /^(?:data-|aria-|title$|alt$|href$|download$)/;

/** Masks a copy of the page in place, before it is drawn. */
export function maskCopy(root: Element, mask: Mask): void {
  maskAcross(root, mask);
  for (const element of root.querySelectorAll('*')) {
    for (const name of element.getAttributeNames()) if (WORDY.test(name)) element.removeAttribute(name);
    if (element.hasAttribute('value')) element.setAttribute('value', mask(element.getAttribute('value')!));
    for (const node of element.childNodes) if (node instanceof Text) node.data = mask(node.data);
  }
}

/** Highlighting splits a secret over several nodes, so the page's text is masked as one and then shared out again. */
function maskAcross(root: Element, mask: Mask): void {
  const pieces: { node: Text; start: number }[] = [];
  let text = '';
  const gather = (node: Node): void => {
    if (node instanceof Text) pieces.push({ node, start: text.length });
    text += node instanceof Text ? node.data : breakAt(node);
    node.childNodes.forEach(gather);
    if (!(node instanceof Text)) text += breakAt(node);
  };
  const breakAt = (node: Node): string => (isInline(node) || text.endsWith('\n') ? '' : '\n');
  gather(root);

  const edits = editsBetween(text, mask(text));
  for (const { node, start } of pieces) {
    const within = edits.filter((edit) => edit.start < start + node.length && edit.end > start);
    node.data = within.reduceRight(
      (data, edit) =>
        data.slice(0, Math.max(0, edit.start - start)) +
        (edit.start >= start ? edit.text : '') +
        data.slice(edit.end - start),
      node.data,
    );
  }
}

/** The copy has each element's computed style inline, where it differs from its tag's. */
function isInline(node: Node): boolean {
  const { localName, style } = node as HTMLElement;
  return style?.display ? style.display.startsWith('inline') : INLINE_TAGS.has(localName);
}

/** The stretches of `text` that became placeholders, in order. */
function editsBetween(text: string, masked: string): { start: number; end: number; text: string }[] {
  const parts = masked.split(new RegExp(`((?:"?${PLACEHOLDER.source}"?)+)`));
  const edits = [];
  let start = parts[0]!.length;
  for (let at = 1; at < parts.length; at += 2) {
    const [placeholder, kept] = [parts[at]!, parts[at + 1]!];
    const next = at + 2 === parts.length ? text.length - kept.length : text.indexOf(kept, start + 1);
    // Having lost its place, it hides all the rest.
    if (next < 0) return [...edits, { start, end: text.length, text: placeholder }];
    edits.push({ start, end: next, text: placeholder });
    start = next + kept.length;
  }
  return edits;
}
