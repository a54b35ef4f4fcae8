import { areaOf, type Box, overlap } from './spots.ts';

const GAP_PX = 10;

interface Caption {
  target: Box;
  width: number;
  height: number;
}

/** Puts each caption beside its target, inside `bounds`, where it covers least of the targets and the other captions. */
export function placeCaptions(captions: Caption[], bounds: Box): Box[] {
  const placed: Box[] = [];
  const covered = (box: Box, others: Box[]): number =>
    others.reduce((sum, other) => sum + areaOf(overlap(box, other)), 0);
  const targets = captions.map(({ target }) => target);
  for (const { target, width, height } of captions) {
    const [below, above] = [target.bottom + GAP_PX, target.top - GAP_PX - height];
    const lefts = [target.left + GAP_PX, target.right - width - GAP_PX, (target.left + target.right - width) / 2];
    const corners = [
      ...lefts.flatMap((left) => [
        [left, below],
        [left, above],
      ]),
      [target.right + GAP_PX, target.top],
      [target.left - GAP_PX - width, target.top],
      [lefts[0], below + height + GAP_PX],
    ];
    const choices = corners.map(([x = 0, y = 0]) => {
      const left = Math.max(bounds.left + GAP_PX, Math.min(x, bounds.right - GAP_PX - width));
      const top = Math.max(bounds.top + GAP_PX, Math.min(y, bounds.bottom - GAP_PX - height));
      const box = { left, top, right: left + width, bottom: top + height };
      // Covering a corner of a large target costs little, and covering a small one or a caption a lot.
      const hidden = targets.reduce((sum, other) => sum + covered(box, [other]) / areaOf(other), 0);
      return { box, cost: hidden + (10 * covered(box, placed)) / (width * height) };
    });
    placed.push(choices.reduce((best, choice) => (choice.cost < best.cost ? choice : best)).box);
  }
  return placed;
}
