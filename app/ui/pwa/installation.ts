/// <reference types="vite-plugin-pwa/vanillajs" />
import { registerSW } from 'virtual:pwa-register';
import { createSignal } from 'solid-js';

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

const [installPrompt, setInstallPrompt] = createSignal<InstallPrompt>();
/** Set while a newer version waits; calling it reloads the window into that version. */
const [update, setUpdate] = createSignal<() => unknown>();
export { update };

export const canInstall = (): boolean => installPrompt() !== undefined;

export async function install(): Promise<void> {
  const prompt = installPrompt();
  setInstallPrompt();
  await prompt?.prompt();
}

addEventListener('beforeinstallprompt', (event) => setInstallPrompt(event as InstallPrompt));

/** Keeps the app for starting offline. Returns a function that looks for a newer version. */
export function keepOffline(): () => void {
  let registration: ServiceWorkerRegistration | undefined;
  let isAccepted = false;
  const activate = registerSW({
    immediate: true,
    onRegisteredSW: (_, registered) => (registration = registered),
    onNeedRefresh: () =>
      setUpdate(() => () => {
        isAccepted = true;
        return activate();
      }),
    // When another window accepted the update, this one still waits for its own user.
    onNeedReload: () => (isAccepted ? location.reload() : setUpdate(() => () => location.reload())),
  });
  return () => void registration?.update().catch(() => {});
}
