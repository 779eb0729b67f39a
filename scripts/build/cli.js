import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { declarationsOf } from './declarations.js';

rmSync('out/cli', { recursive: true, force: true });
// The Vite plug-in is built with the command, and so shares its code for baking.
await build({
  entryPoints: [
    'main/cli/index.ts',
    'main/cli/program.ts',
    'main/cli/*.worker.ts',
    'main/vite/vite.ts',
  ],
  entryNames: '[name]',
  outdir: 'out/cli',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  external: ['electron', '@parcel/watcher'],
  logOverride: { 'empty-glob': 'silent' },
  banner: {
    // Bundled CommonJS libraries ask for Node's own modules through `require`.
    js: `#!/usr/bin/env node
import { createRequire as makeRequire } from 'node:module';
const require = makeRequire(import.meta.url);`,
  },
});
chmodSync('out/cli/index.js', 0o755);
writeFileSync('out/cli/vite.d.ts', declarationsOf('main/vite/vite.ts'));
