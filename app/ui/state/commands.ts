import { type Accessor, createSignal, onCleanup } from 'solid-js';
import type { Tab } from '../../workspace/view.ts';
import type { Icon } from '../widgets/Button.tsx';
import { IS_MAC } from '../widgets/Keys.tsx';
import { attempt, toast } from '../widgets/Toasts.tsx';
import { holdTyping } from '../widgets/type-ahead.ts';
import { useWorkspace } from './app.ts';

export interface Command {
  title: string;
  group: string;
  icon?: Icon;
  /** In lower case and in this order: `mod+alt+shift+k`. Without `mod`, it waits until the user is not typing. */
  keys?: string;
  /** Quieter text beside the title, which is searched too. */
  hint?: string;
  /** The name by which a shortcut of the installed app runs it. Any page can link to one, so it must only ask. */
  shortcut?: string;
  /** It cannot run now, and only the list of keys shows it. */
  disabled?: boolean;
  /** What its keys say while it is disabled. */
  whyNot?: string;
  /** It leads to a text field, which is given what is typed before it shows. */
  asks?: boolean;
  /** For a command of one tab. Its keys do nothing on other tabs, and win over a general command's on its own. */
  isOnItsTab?: boolean;
  /** A rejection shows as a toast. */
  run: () => unknown;
}

const [sources, setSources] = createSignal<Accessor<Command[]>[]>([]);

/** Puts commands in the palette, and binds their keys, for as long as the calling component lives. */
export function registerCommands(source: Accessor<Command[]>): void {
  setSources((all) => [...all, source]);
  onCleanup(() => setSources((all) => all.filter((other) => other !== source)));
}

/**
 * Commands of one tab, for a caller that outlives the tab. The palette offers them from any tab, and shows theirs before
 * it runs one; their keys work only while it shows, or while the command says that it is about to.
 */
export function registerTabCommands(tab: Tab, source: Accessor<Command[]>): void {
  const { view } = useWorkspace();
  registerCommands(() =>
    source().map((command) => ({
      ...command,
      isOnItsTab: command.isOnItsTab || view.current.get().tab === tab,
      run: () => view.show({ tab }).then(command.run),
    })),
  );
}

export const allCommands = (): Command[] => sources().flatMap((source) => source());

export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.closest('input, textarea, select, [contenteditable]') !== null;
}

export function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || document.querySelector('.dialog, .menu[role=menu]')) return;
  const keys = keysOf(event);
  if (isTyping(event) && !keys.startsWith('mod+')) return;
  const bound = allCommands().filter((command) => command.keys === keys && command.isOnItsTab !== false);
  const ready = bound.filter(({ disabled }) => !disabled);
  const command = ready.find(({ isOnItsTab }) => isOnItsTab) ?? ready.at(-1);
  if (!command) {
    const whyNot = bound.find((other) => other.whyNot)?.whyNot;
    if (whyNot) toast(whyNot);
    return;
  }
  event.preventDefault();
  void runCommand(command);
}

/** It never rejects. */
export function runCommand({ run, asks }: Command): Promise<void> {
  if (asks) holdTyping();
  return attempt(run);
}

function keysOf(event: KeyboardEvent): string {
  // Shift and AltGr are part of typing a sign such as `?` or `[`, whichever the keyboard's layout needs.
  const isSign = /^[^\p{L}]$/u.test(event.key);
  const isAltGraph = event.getModifierState('AltGraph') || (IS_MAC && isSign);
  const held = {
    mod: IS_MAC ? event.metaKey : event.ctrlKey && !isAltGraph,
    other: IS_MAC ? event.ctrlKey : event.metaKey,
    alt: event.altKey && !isAltGraph,
    shift: event.shiftKey && !isSign,
  };
  // On a keyboard with another alphabet, a letter counts as the Latin one in its place.
  const key = (/^(?!\p{Script=Latin})\p{L}$/u.test(event.key) && /^Key(.)$/.exec(event.code)?.[1]) || event.key;
  return [...Object.entries(held).flatMap(([name, isHeld]) => (isHeld ? name : [])), key.toLowerCase()].join('+');
}
