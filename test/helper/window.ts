import { WebSocket } from 'ws';
import { createFiles } from '../../app/link/files.ts';
import type { Pairing } from '../../app/link/pairing.ts';
import { createWindowLink } from '../../app/link/window-link.ts';

export const codeOf = (url: string) => new URL(url).hash.replace('#code=', '');

export interface Browser {
  pairing?: Pairing;
}

/** The window's real link, over a real socket. `browser` stands for IndexedDB, and `tab` for sessionStorage. */
export function connectWindow(url: string, browser: Browser = {}, tab = new Map<string, string>()) {
  const { origin } = new URL(url);
  const sent: string[] = [];
  const received: string[] = [];
  let socket: WebSocket;
  const link = createWindowLink({
    origin,
    code: codeOf(url) || undefined,
    label: 'A test browser',
    storage: { load: async () => browser.pairing, save: async (pairing) => (browser.pairing = pairing) },
    tabStorage: { getItem: (key) => tab.get(key) ?? null, setItem: (key, value) => void tab.set(key, value) },
    fetch: (input, init) => fetch(input, { ...init, headers: [...new Headers(init?.headers), ['origin', origin]] }),
    connect(receiver) {
      const mine = (socket = new WebSocket(`${origin.replace('http', 'ws')}/socket`, { origin }));
      const opened = new Promise((resolve) => mine.on('open', resolve));
      mine.on('error', () => {}).on('close', () => receiver.onClose());
      mine.on('message', (data: Buffer) => receiver.onMessage(received[received.push(data.toString()) - 1]!));
      return {
        send: (text) => void opened.then(() => sent.push(text) && mine.send(text)),
        close: () => mine.close(),
      };
    },
  });
  return { link, files: createFiles(link), browser, tab, sent, received, drop: () => socket.terminate() };
}
