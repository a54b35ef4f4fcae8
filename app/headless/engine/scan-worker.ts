import { parentPort } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { serveScans } from '../../log/scan/serve.ts';
import { nodeScanHost } from './scan-host.ts';

serveScans(nodeScanHost, nodeEndpoint(parentPort!));
