import type { JSX } from 'solid-js';
import { Button, type Icon } from './Button.tsx';
import { attempt } from './Toasts.tsx';

interface FileButtonProps {
  icon: Icon;
  accept: string;
  /** A rejection shows as a toast. */
  onFile: (file: File) => Promise<unknown>;
  children: JSX.Element;
}

/** Lets the user pick one file of their own. */
export function FileButton(props: FileButtonProps): JSX.Element {
  let input!: HTMLInputElement;

  function onChange(): void {
    const [file] = input.files ?? [];
    // Picking the same file again must count as a change.
    input.value = '';
    if (file) void attempt(() => props.onFile(file));
  }

  return (
    <>
      <Button icon={props.icon} onClick={() => input.click()}>
        {props.children}
      </Button>
      <input ref={input} hidden type="file" accept={props.accept} onChange={onChange} />
    </>
  );
}
