import { expose } from 'comlink';
import { layOut } from '../../workspace/topology/layout.ts';

expose(layOut);
