import { domToCanvas } from 'modern-screenshot';
import { textMask } from '../../verbs/masking.ts';
import type { CaptureOptions, Picture } from '../../workspace/pointing/pointing.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { embeddedFonts } from './fonts.ts';
import { maskCopy } from './mask-copy.ts';
import { closeMenu, reveal } from './reveal.ts';
import { analyserBox, type Box, elementOf, heightOf, menuOf, visibleBox, widthOf } from './spots.ts';
import { applyStickyShifts, noteStickyShifts } from './sticky.ts';
import { setVeil } from './veil.ts';
import { settle } from './waiting.ts';

/** A model scales a larger picture down, and is charged for it all the same. */
const MODEL_EDGE_PX = 1568;
const MODEL_PIXELS = 1_150_000;
const DRAWN = { quietMs: 180, limitMs: 60_000 };

let lastTaken: Promise<unknown> = Promise.resolve();

/** One at a time, so that no picture lifts the veil while another is being taken. */
export function capture(workspace: Workspace, scope: string, options: CaptureOptions): Promise<Picture> {
  const taken = lastTaken.then(async () => {
    setVeil(options.mask);
    try {
      return await take(workspace, scope, options);
    } finally {
      setVeil(undefined);
      closeMenu(scope);
    }
  });
  lastTaken = taken.catch(() => {});
  return taken;
}

async function take(workspace: Workspace, scope: string, { signal, mask, use }: CaptureOptions): Promise<Picture> {
  const [missing] = scope === 'window' ? [] : (await reveal(workspace, [scope], signal)).values();
  if (missing) throw new Error(missing);
  const cssText = await embeddedFonts();
  if (!(await settle({ ...DRAWN, signal }))) {
    throw new Error('The window is still working out what to show, so no picture was taken. Try again when it has.');
  }
  const subject = scope === 'window' ? null : elementOf(scope, workspace);
  const box = visibleBox(subject) ?? analyserBox();
  // A reel has the step's words as text.
  if (use === 'page') box.bottom = document.querySelector('.shell-body')!.getBoundingClientRect().bottom;

  const maskText = textMask(mask);
  // What is painted on a canvas cannot be masked, and the only words there are those of the charts' definitions.
  const charts = JSON.stringify(workspace.charts.open.get().map(({ guides }) => guides));
  const hidesCanvases = maskText(charts) !== charts;
  const shown = [document.querySelector('.shell'), menuOf(scope) ? subject : null];
  const isPictured = (node: Node): boolean => {
    if (node.parentNode === document.body) return shown.some((part) => node.contains(part));
    return !node.parentElement?.matches('.assistant-pane') && !(hidesCanvases && node instanceof HTMLCanvasElement);
  };
  const scale = scaleFor(box, use);
  noteStickyShifts(document.body);
  const page = await domToCanvas(document.body, {
    scale,
    filter: isPictured,
    style: { margin: '0' },
    font: { cssText },
    features: { restoreScrollPosition: true },
    // A copy's scroll bar would stand at the top, wherever the list is.
    onCloneEachNode: (copy) => (copy as HTMLElement).style?.setProperty('scrollbar-width', 'none'),
    onCloneNode(copy) {
      applyStickyShifts(copy as Element);
      if (mask) maskCopy(copy as Element, maskText);
    },
  });
  signal?.throwIfAborted();

  const [width, height] = [Math.floor(widthOf(box) * scale), Math.floor(heightOf(box) * scale)];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')!.drawImage(page, -Math.round(box.left * scale), -Math.round(box.top * scale));
  return { address: canvas.toDataURL(use === 'page' ? 'image/webp' : 'image/png', 0.9), width, height };
}

function scaleFor(box: Box, use: CaptureOptions['use']): number {
  if (use !== 'model') return Math.max(1.5, devicePixelRatio);
  const [width, height] = [widthOf(box), heightOf(box)];
  return Math.min(1, MODEL_EDGE_PX / Math.max(width, height), Math.sqrt(MODEL_PIXELS / (width * height)));
}
