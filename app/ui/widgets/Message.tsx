import { children, type JSX } from 'solid-js';

/** Only commands: other backticks may be part of a name or a record that the message quotes. */
const COMMAND = /`((?:inquest|claude|npm)\b[^`]*)`/;

/** A message that a terminal shows too, with the commands in it set as code. */
export function Message(props: { children: JSX.Element }): JSX.Element {
  const content = children(() => props.children);
  const set = (text: string): JSX.Element =>
    text.split(COMMAND).map((part, at) => (at % 2 ? <code>{part}</code> : part));
  return <>{content.toArray().map((child) => (typeof child === 'string' ? set(child) : child))}</>;
}
