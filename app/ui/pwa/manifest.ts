import type { ManifestOptions } from 'vite-plugin-pwa';

export const MANIFEST: Partial<ManifestOptions> = {
  id: '/',
  name: 'Inquest',
  short_name: 'Inquest',
  description: 'A log analyser that your own Claude Code can drive, in the view you use yourself.',
  start_url: '/',
  display: 'standalone',
  theme_color: '#0e1113',
  background_color: '#131619',
  categories: ['developer', 'utilities'],
  icons: [
    { src: '/icons/icon.svg', sizes: 'any', type: 'image/svg+xml' },
    { src: '/icons/icon-192.png', sizes: '192x192', type: 'image/png' },
    { src: '/icons/icon-512.png', sizes: '512x512', type: 'image/png' },
    { src: '/icons/maskable-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
  ],
  screenshots: [
    {
      src: '/icons/screenshot-wide.png',
      sizes: '1440x900',
      type: 'image/png',
      form_factor: 'wide',
      label: 'A spike of errors, with one record open',
    },
  ],
  shortcuts: [
    { name: 'Browse for a log', url: '/#do=browse' },
    { name: 'Paste a log', url: '/#do=paste' },
  ],
  file_handlers: [
    {
      action: '/',
      accept: {
        'text/plain': ['.log', '.out', '.err'],
        'application/x-ndjson': ['.jsonl', '.ndjson'],
        'application/gzip': ['.gz', '.tgz'],
        'application/zstd': ['.zst'],
        'application/x-inquest': ['.inquest'],
      },
    },
  ],
};
