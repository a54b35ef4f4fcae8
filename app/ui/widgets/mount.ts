import { createContext, createSignal } from 'solid-js';

/** Where dialogs and menus are drawn. A part of the page that lives in another window provides that window's body. */
export const Mount = createContext<HTMLElement>();

/** The body of whichever of the app's windows the user is in, for what is raised from outside any component. */
export const [focusedBody, setFocusedBody] = createSignal<HTMLElement>(document.body);
