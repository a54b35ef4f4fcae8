import './shell/no-eval.ts';
import './theme/base.css';
import { render } from 'solid-js/web';
import { Boot } from './shell/Boot.tsx';

render(() => <Boot />, document.body);

addEventListener('vite:preloadError', ({ payload }) => {
  payload.message = 'A part of Inquest could not be loaded. Make sure that `inquest` is running, then reload.';
});
