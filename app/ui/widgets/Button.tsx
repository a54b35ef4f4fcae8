import { type Component, type JSX, splitProps } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import './controls.css';

export type Icon = Component<{ class?: string }>;

export interface ButtonProps extends JSX.ButtonHTMLAttributes<HTMLButtonElement> {
  variant?: 'primary' | 'ghost' | 'danger';
  small?: boolean;
  icon?: Icon;
}

export function Button(props: ButtonProps): JSX.Element {
  const [own, rest] = splitProps(props, ['variant', 'small', 'icon', 'class', 'children']);
  return (
    <button
      type="button"
      {...rest}
      class={`button ${own.class ?? ''}`}
      data-variant={own.variant}
      data-small={own.small}
    >
      <Dynamic component={own.icon} />
      {own.children}
    </button>
  );
}

export interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: Icon;
  /** Its accessible name and its tooltip. */
  label: string;
  /** A shortcut for the tooltip to show, written as a command's `keys`. */
  keys?: string;
}

export function IconButton(props: IconButtonProps): JSX.Element {
  const [own, rest] = splitProps(props, ['label', 'keys', 'class']);
  return (
    <Button
      variant="ghost"
      {...rest}
      class={`icon-button ${own.class ?? ''}`}
      aria-label={own.label}
      data-tip={own.label}
      data-keys={own.keys}
    />
  );
}
