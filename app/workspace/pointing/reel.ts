import { factsOf } from '../reports/binding.ts';
import { escaped } from '../reports/document.ts';
import { page, paragraph, quotation } from '../reports/export/page.ts';
import type { Workspace } from '../workspace.ts';
import type { CaptureOptions } from './pointing.ts';
import { SPEAKERS, turnsAt } from './walk.ts';

interface ReelOptions extends Omit<CaptureOptions, 'use'> {
  /** Applied to all of its text. */
  maskText: (text: string) => string;
}

/** Plays a walk through, and gives one page with a picture of each step. The view is put back afterwards. */
export async function makeReel(
  { walks, pointing, view, logs }: Workspace,
  name: string,
  { maskText, ...options }: ReelOptions,
): Promise<string> {
  const walk = walks.shelf.require(name);
  const { length } = walk.steps;
  const before = view.current.get();
  const link = (number: number, text: string): string =>
    number < 1 || number > length ? '<span></span>' : `<a href="#step-${number}">${text}</a>`;
  const body: string[] = [];
  let told = 0;
  try {
    for (const [position, { caption }] of walk.steps.entries()) {
      const { problems } = await walks.play(name, position, options.signal);
      const spots = pointing.lit.get().map((spot, at) => `${at + 1}: ${spot.caption ?? spot.target}`);
      const { address } = await pointing.requireStage().capture('window', { ...options, use: 'page' });
      if (!walks.playing.get()) throw new DOMException('The walk was ended, so no reel was made.', 'AbortError');
      const turns = turnsAt(walk, position).slice(told);
      told += turns.length;
      const number = position + 1;
      body.push(
        `<section id="step-${number}"><h2>Step ${number} of ${length}</h2>`,
        ...turns.map(({ role, text }) => quotation(SPEAKERS[role], maskText(text))),
        paragraph(maskText(caption)),
        ...problems.map((text) => paragraph(maskText(text), 'warning')),
        `<img src="${address}" alt="${escaped(maskText([`The window at step ${number}`, ...spots].join('. ')))}">`,
        `<nav aria-label="From step ${number}">${link(number - 1, '◀ Previous')}${link(number + 1, 'Next ▶')}</nav></section>`,
      );
    }
  } finally {
    walks.end();
    await view.show(before, { replace: true });
  }
  const facts = factsOf(logs.require()).map(({ label, text }) => ({ label, text: maskText(text) }));
  return page({ title: maskText(walk.title || name), facts, widthPx: 1100, body });
}
