// The second window has no script of its own: this page draws into it, so the conversation keeps its one owner.
import { createEffect, type JSX, getOwner, on, onCleanup } from 'solid-js';
import { DelegatedEvents, delegateEvents, render } from 'solid-js/web';
import { setAssistantOpen, theme } from '../state/layout.ts';
import { setFocusedBody } from '../widgets/mount.ts';
import { attempt } from '../widgets/Toasts.tsx';
import { markedTitle } from './attention.ts';
import { popOut, setPopOut } from './panel-state.ts';

export function openPopOut(): void {
  const opened = window.open('', '', 'popup,width=480,height=780');
  if (!opened) throw new Error('The browser blocked the new window. Allow pop-ups for this page, then try again.');
  // A blank page has no doctype, and would be laid out in quirks mode.
  opened.document.write('<!doctype html><body>');
  opened.document.close();
  setPopOut(opened);
}

/** Draws `content` in the popped-out window for as long as there is one. */
export function fillPopOut(content: (body: HTMLElement) => JSX.Element): void {
  createEffect(
    on(popOut, (other) => {
      if (!other) return;
      const page = other.document;
      const listening = new AbortController();
      const { signal } = listening;

      page.documentElement.lang = document.documentElement.lang;
      createEffect(() => (page.title = markedTitle('Inquest assistant')));
      createEffect(() => (page.documentElement.dataset.theme = theme()));
      mirrorStyles(other);
      delegateEvents([...DelegatedEvents], page);
      onCleanup(render(() => content(page.body), page.body, undefined, { owner: getOwner() }));

      setAssistantOpen(false);
      setFocusedBody(page.body);
      for (const each of [window, other]) {
        const { body } = each.document;
        each.addEventListener('focus', () => setFocusedBody(body), { signal });
        each.addEventListener('pointerdown', () => setFocusedBody(body), { signal, capture: true });
        each.addEventListener('pagehide', () => setPopOut(), { signal });
      }
      onCleanup(() => {
        listening.abort();
        setFocusedBody(document.body);
        setAssistantOpen(true);
        other.close();
      });
    }),
  );
}

/**
 * This page fetches the style sheets, since a blank window has no service worker to answer while the helper is away.
 * Parts of the app that load later bring sheets of their own.
 */
function mirrorStyles(other: Window): void {
  const page = other.document;
  async function adopt({ href }: HTMLLinkElement): Promise<void> {
    const sheet = new (other as typeof window).CSSStyleSheet();
    page.adoptedStyleSheets.push(sheet);
    await sheet.replace(await (await fetch(href)).text());
  }
  function mirror(nodes: NodeList): Promise<void> {
    const links = [...nodes]
      .filter((node) => node instanceof HTMLLinkElement)
      .filter(({ rel }) => rel === 'stylesheet');
    return attempt(() => Promise.all(links.map(adopt)));
  }
  // Unlike a hidden one, a transparent page can take the focus meanwhile.
  page.body.style.opacity = '0';
  void mirror(document.head.childNodes).then(() => page.body.style.removeProperty('opacity'));
  const observer = new MutationObserver((changes) => changes.forEach(({ addedNodes }) => void mirror(addedNodes)));
  observer.observe(document.head, { childList: true });
  onCleanup(() => observer.disconnect());
}
