import { serveScans } from '../../log/scan/serve.ts';
import { openBrowserBytes } from './browser-bytes.ts';
import { KEPT_BYTES_PER_WORKER } from './budget.ts';
import { KeptBytes } from './kept-bytes.ts';

const kept = new KeptBytes(KEPT_BYTES_PER_WORKER);

serveScans({
  openBytes: (address) => kept.wrap(openBrowserBytes(address)),
  loadMasker: async (settings) => (await import('../../review/masker.ts')).createMasker(settings),
});
