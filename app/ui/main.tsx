import './shell/no-eval.ts';
import './theme/base.css';
import { render } from 'solid-js/web';
import { Boot } from './shell/Boot.tsx';

render(() => <Boot />, document.body);
