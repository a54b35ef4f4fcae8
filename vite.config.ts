import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import solid from 'vite-plugin-solid';
import { MANIFEST } from './app/ui/pwa/manifest.ts';

/** secretlint reads files only when it is given their paths, and it never is. */
const UNUSED_NODE_IMPORT = /externalized for browser compatibility, imported by ".*@secretlint/;
/** The command line loads this module only when it is needed, though the window has it anyway. */
const LAZY_FOR_COMMAND_LINE = /fastest-levenshtein.* is dynamically imported/;

export default defineConfig({
  root: 'app/ui',
  publicDir: '../../public',
  plugins: [
    solid(),
    VitePWA({
      manifest: MANIFEST,
      injectRegister: false,
      includeManifestIcons: false,
      workbox: {
        // A cached response keeps the helper's headers, so the page stays isolated when it starts offline.
        globPatterns: ['index.html', 'assets/**', 'icons/icon.svg'],
        maximumFileSizeToCacheInBytes: 8e6,
        navigateFallbackAllowlist: [/^\/(?:\?|$)/],
        clientsClaim: true,
        inlineWorkboxRuntime: true,
        sourcemap: false,
      },
    }),
  ],
  worker: { format: 'es' },
  build: {
    outDir: '../../dist/app',
    emptyOutDir: true,
    target: 'es2023',
    // The first versions with `light-dark()`, which must reach the browser as it is written.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // The PDF writer with its fonts, which is fetched only for an export.
    chunkSizeWarningLimit: 1800,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      onLog(level, log, handle) {
        if (![UNUSED_NODE_IMPORT, LAZY_FOR_COMMAND_LINE].some((known) => known.test(log.message))) handle(level, log);
      },
    },
  },
});
