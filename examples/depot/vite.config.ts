import { resolve } from 'node:path';
import { espalier } from 'espalier/vite';
import { defineConfig } from 'vite';

// Espalier's sample, or the copy of it that DEPOT_PROJECT names.
const copy = process.env.DEPOT_PROJECT;
const project = copy ?? resolve(import.meta.dirname, '../../assets/sample');

export default defineConfig({
  plugins: [espalier({ project, types: copy ? undefined : 'src/espalier.d.ts' })],
  resolve: { alias: { '@project': project } },
  build: { outDir: '../../dist/depot', emptyOutDir: true, chunkSizeWarningLimit: 2000 },
});
