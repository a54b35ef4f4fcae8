import { createSignal } from 'solid-js';

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

/** A browser holds a new worker back while the old one serves requests, which a reload ends. */
const HANDOVER_MS = 3000;

const [installPrompt, setInstallPrompt] = createSignal<InstallPrompt>();
const [hasUpdate, setHasUpdate] = createSignal(false);
export { hasUpdate };

export const canInstall = (): boolean => installPrompt() !== undefined;

export async function install(): Promise<void> {
  const prompt = installPrompt();
  setInstallPrompt();
  await prompt?.prompt();
}

addEventListener('beforeinstallprompt', (event) => setInstallPrompt(event as InstallPrompt));

/** Keeps the app for starting offline, and notices newer versions. Only `applyUpdate` ever reloads a window. */
export async function keepOffline(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register('/sw.js');
  function check(): void {
    if (registration.waiting && registration.active) setHasUpdate(true);
    registration.installing?.addEventListener('statechange', check, { once: true });
  }
  registration.addEventListener('updatefound', check);
  check();
  return registration;
}

export async function applyUpdate(): Promise<void> {
  // Nothing waits when another window has accepted the update already.
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (waiting) {
    await new Promise((resolve) => {
      navigator.serviceWorker.addEventListener('controllerchange', resolve);
      setTimeout(resolve, HANDOVER_MS);
      waiting.postMessage({ type: 'SKIP_WAITING' });
    });
  }
  location.reload();
}
