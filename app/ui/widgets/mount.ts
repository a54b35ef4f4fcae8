import { createContext } from 'solid-js';

/** Where dialogs and menus are drawn. A part of the page that lives in another window provides that window's body. */
export const Mount = createContext<HTMLElement>();
