import Check from 'lucide-solid/icons/check';
import { createSignal, type JSX, onCleanup, Show } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { Button, type Icon } from './Button.tsx';
import { Keys } from './Keys.tsx';
import { onDemand } from './on-demand.ts';
import { attempt } from './Toasts.tsx';
import './overlays.css';

/** Items are only rendered once it has come. */
const library = onDemand(() => import('@kobalte/core/dropdown-menu'));

interface MenuProps {
  /** Names the button when it has no `trigger` text, and is its tooltip. */
  label: string;
  icon?: Icon;
  trigger?: JSX.Element;
  small?: boolean;
  class?: string;
  /** The button's spotlight target. */
  spot?: string;
  placement?: 'bottom-start' | 'bottom-end' | 'top-start' | 'top-end';
  children: JSX.Element;
}

export function Menu(props: MenuProps): JSX.Element {
  let button!: HTMLButtonElement;
  const [isOpen, setOpen] = createSignal(false);
  const hasText = 'trigger' in props;
  return (
    <>
      <Button
        ref={button}
        variant="ghost"
        small={props.small}
        icon={props.icon}
        class={`${hasText ? '' : 'icon-button'} ${props.class ?? ''}`}
        data-tip={props.label}
        data-spot={props.spot}
        aria-label={hasText ? undefined : props.label}
        aria-haspopup="menu"
        aria-expanded={isOpen()}
        onClick={() => setOpen(!isOpen())}
      >
        {props.trigger}
      </Button>
      <Show when={isOpen()}>
        <MenuAt anchor={button} label={props.label} placement={props.placement} onClose={() => setOpen(false)}>
          {props.children}
        </MenuAt>
      </Show>
    </>
  );
}

/** A menu beside an element, open for as long as it is rendered. Focus then goes back to that element. */
export function MenuAt(
  props: Pick<MenuProps, 'label' | 'placement' | 'children'> & { anchor: HTMLElement; onClose: () => void },
): JSX.Element {
  const { anchor } = props;
  // A row's value may be scrolled out of the page while its menu is open.
  const firstPlace = anchor.getBoundingClientRect();
  const focusable = anchor.closest<HTMLElement>('button, [tabindex]');
  let hasLeft = false;
  onCleanup(() => hasLeft || queueMicrotask(() => focusable?.focus({ preventScroll: true })));

  function onInteractOutside(event: Event): void {
    // The anchor's own click closes the menu.
    if (anchor.hasAttribute('aria-expanded') && anchor.contains(event.target as Node)) event.preventDefault();
    else hasLeft = true;
  }

  return (
    <Show when={library()} keyed>
      {({ Root, Portal, Content }) => (
        <Root
          open
          placement={props.placement ?? 'bottom-start'}
          gutter={4}
          modal={false}
          getAnchorRect={() => (anchor.isConnected ? anchor.getBoundingClientRect() : firstPlace)}
          onOpenChange={() => props.onClose()}
        >
          <Portal mount={anchor.ownerDocument.body}>
            <section aria-label={`${props.label} menu`}>
              <Content as="div" class="menu" aria-label={props.label} onInteractOutside={onInteractOutside}>
                {props.children}
              </Content>
            </section>
          </Portal>
        </Root>
      )}
    </Show>
  );
}

interface MenuItemProps {
  icon?: Icon;
  /** Shows a tick in place of the icon. */
  checked?: boolean;
  keys?: string;
  /** A second, quieter line. */
  hint?: string;
  danger?: boolean;
  disabled?: boolean;
  spot?: string;
  /** Runs once the menu has given focus back. A rejection shows as a toast. */
  onSelect: () => unknown;
  children: JSX.Element;
}

export function MenuItem(props: MenuItemProps): JSX.Element {
  const { Item } = library()!;
  return (
    <Item
      class="menu-item"
      role={props.checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
      aria-checked={props.checked}
      data-danger={props.danger}
      data-spot={props.spot}
      disabled={props.disabled}
      onSelect={() => {
        const { onSelect } = props;
        // The library closes the menu in a timer of its own, which is set after this one.
        setTimeout(() => setTimeout(() => void attempt(onSelect), 1), 1);
      }}
    >
      <span class="menu-icon">
        <Dynamic component={props.checked ? Check : props.icon} />
      </span>
      <span class="grow">
        <span class="truncate">{props.children}</span>
        <Show when={props.hint}>
          <small>{props.hint}</small>
        </Show>
      </span>
      <Show when={props.keys}>{(keys) => <Keys keys={keys()} />}</Show>
    </Item>
  );
}

export function MenuSeparator(): JSX.Element {
  const { Separator } = library()!;
  return <Separator class="menu-separator" />;
}

export function MenuGroup(props: { label: string; children: JSX.Element }): JSX.Element {
  const { Group, GroupLabel } = library()!;
  return (
    <Group>
      <GroupLabel class="menu-label eyebrow">{props.label}</GroupLabel>
      {props.children}
    </Group>
  );
}
