import CircleAlert from 'lucide-solid/icons/circle-exclamation-point';
import Info from 'lucide-solid/icons/info';
import LoaderCircle from 'lucide-solid/icons/loader-circle';
import TriangleAlert from 'lucide-solid/icons/triangle-exclamation-point';
import { type JSX, Show } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import type { Icon } from './Button.tsx';
import { Message } from './Message.tsx';
import './controls.css';
import './states.css';

interface StateProps {
  title: string;
  /** The cause, or what to do next. */
  text?: JSX.Element;
  /** Buttons. */
  children?: JSX.Element;
}

/** Fills a pane that has nothing to show. */
export function EmptyState(props: StateProps & { icon: Icon; tone?: 'danger' }): JSX.Element {
  return (
    <div class="empty-state" data-tone={props.tone} role={props.tone && 'alert'}>
      <span class="empty-state-icon">
        <Dynamic component={props.icon} />
      </span>
      <strong>{props.title}</strong>
      <p>
        <Message>{props.text}</Message>
      </p>
      <div class="row">{props.children}</div>
    </div>
  );
}

export function ErrorState(props: StateProps): JSX.Element {
  return <EmptyState {...props} icon={CircleAlert} tone="danger" />;
}

/** Fades in after a moment, so that quick work shows nothing. */
export function LoadingState(props: { text: string; share?: number; children?: JSX.Element }): JSX.Element {
  return (
    <div class="empty-state loading-state" role="status">
      <Show when={props.share} fallback={<Spinner />}>
        <Progress label={props.text} share={props.share} />
      </Show>
      <p>{props.text}</p>
      <div class="row">{props.children}</div>
    </div>
  );
}

export function Spinner(): JSX.Element {
  return <LoaderCircle class="spinner" />;
}

export function Progress(props: { label: string; share: number | undefined }): JSX.Element {
  const percent = (): number => Math.round(100 * (props.share ?? 0));
  return (
    <div class="progress" role="progressbar" aria-label={props.label} aria-valuenow={percent()}>
      <div style={{ width: `${percent()}%` }} />
    </div>
  );
}

const NOTICE_ICONS = { accent: Info, warning: TriangleAlert, danger: CircleAlert };

/** A message in the flow of a pane or a dialog, with buttons at its end. */
export function Notice(props: {
  tone?: keyof typeof NOTICE_ICONS;
  actions?: JSX.Element;
  children: JSX.Element;
}): JSX.Element {
  return (
    <div class="notice" data-tone={props.tone ?? 'accent'} role={props.tone === 'danger' ? 'alert' : 'status'}>
      <Dynamic component={NOTICE_ICONS[props.tone ?? 'accent']} />
      <div class="grow">
        <Message>{props.children}</Message>
      </div>
      {props.actions}
    </div>
  );
}

/** Nothing while there is no text. */
export function ErrorNotice(props: { text: string | null | undefined }): JSX.Element {
  return (
    <Show when={props.text}>
      <Notice tone="danger">{props.text}</Notice>
    </Show>
  );
}
