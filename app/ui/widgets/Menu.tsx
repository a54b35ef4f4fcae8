import * as Kobalte from '@kobalte/core/dropdown-menu';
import Check from 'lucide-solid/icons/check';
import { type JSX, Show, useContext } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import type { Icon } from './Button.tsx';
import { Keys } from './Keys.tsx';
import { Mount } from './mount.ts';
import { attempt } from './Toasts.tsx';
import './overlays.css';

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
  const hasText = 'trigger' in props;
  return (
    <Kobalte.Root placement={props.placement ?? 'bottom-start'} gutter={4} modal={false}>
      <Kobalte.Trigger
        class={`button ${hasText ? '' : 'icon-button'} ${props.class ?? ''}`}
        data-variant="ghost"
        data-small={props.small}
        data-tip={props.label}
        data-spot={props.spot}
        aria-label={hasText ? undefined : props.label}
      >
        <Dynamic component={props.icon} />
        {props.trigger}
      </Kobalte.Trigger>
      <Content>{props.children}</Content>
    </Kobalte.Root>
  );
}

/** A menu at a point of the window, open for as long as it is rendered. */
export function MenuAt(props: {
  x: number;
  y: number;
  label: string;
  onClose: () => void;
  children: JSX.Element;
}): JSX.Element {
  return (
    <Kobalte.Root
      open
      placement="bottom-start"
      gutter={4}
      modal={false}
      getAnchorRect={() => ({ x: props.x, y: props.y })}
      onOpenChange={() => props.onClose()}
    >
      <Content label={props.label}>{props.children}</Content>
    </Kobalte.Root>
  );
}

function Content(props: { label?: string; children: JSX.Element }): JSX.Element {
  return (
    <Kobalte.Portal mount={useContext(Mount)}>
      <Kobalte.Content as="div" class="menu" aria-label={props.label}>
        {props.children}
      </Kobalte.Content>
    </Kobalte.Portal>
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
  return (
    <Kobalte.Item
      class="menu-item"
      role={props.checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
      aria-checked={props.checked}
      data-danger={props.danger}
      data-spot={props.spot}
      disabled={props.disabled}
      onSelect={() => {
        const { onSelect } = props;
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
    </Kobalte.Item>
  );
}

export function MenuSeparator(): JSX.Element {
  return <Kobalte.Separator class="menu-separator" />;
}

export function MenuGroup(props: { label: string; children: JSX.Element }): JSX.Element {
  return (
    <Kobalte.Group>
      <Kobalte.GroupLabel class="menu-label eyebrow">{props.label}</Kobalte.GroupLabel>
      {props.children}
    </Kobalte.Group>
  );
}
