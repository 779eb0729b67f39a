import { resolve } from 'node:path';
import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';
import { manual } from './scripts/manual/plugin';

const at = (path: string) => resolve(import.meta.dirname, path);

export default defineConfig({
  main: {
    // ws would look for two native helpers, which the bundler replaces with empty modules.
    define: { 'process.env.WS_NO_BUFFER_UTIL': 'true', 'process.env.WS_NO_UTF_8_VALIDATE': 'true' },
    build: {
      rollupOptions: {
        input: { index: at('main/index.ts'), 'import.worker': at('main/files/import.worker.ts') },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload cannot be an ES module.
      rollupOptions: { input: { index: at('main/ipc/preload.ts') }, output: { format: 'cjs' } },
    },
  },
  renderer: {
    root: at('renderer'),
    plugins: [vue({ features: { optionsAPI: false } }), manual()],
    worker: { format: 'es' },
    build: {
      outDir: at('out/renderer'),
      minify: true,
      // The content security policy refuses data: addresses.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2000,
      rollupOptions: {
        input: {
          editor: at('renderer/editor.html'),
          debugger: at('renderer/debugger.html'),
          manual: at('renderer/manual.html'),
        },
      },
    },
  },
});
