// Builds the site into dist/site, with the <zx-81> element beside it as one script.
import { defineConfig } from 'vite';
import { contentSecurityPolicy, elementScript, leanPixi, offlineCache, ownRom } from './scripts/site-plugins.ts';

export default defineConfig({
  base: './',
  // A missing tape must be a 404, not the page over again.
  appType: 'mpa',
  build: { outDir: 'dist/site', target: 'es2022', modulePreload: { polyfill: false }, chunkSizeWarningLimit: 800 },
  worker: { format: 'es' },
  plugins: [ownRom(), leanPixi(), contentSecurityPolicy(), offlineCache(), elementScript()],
});
