import { defineConfig } from 'vite';
import solid from 'vite-plugin-solid';

export default defineConfig({
  root: 'app/ui',
  publicDir: '../../public',
  plugins: [solid()],
  worker: { format: 'es' },
  build: { outDir: '../../dist/app', emptyOutDir: true, target: 'es2023', assetsInlineLimit: 0 },
});
