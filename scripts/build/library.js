import { rmSync, writeFileSync } from 'node:fs';
import { generateDtsBundle } from 'dts-bundle-generator';
import { build } from 'esbuild';
import { declarationsOf } from './declarations.js';

const entries = {
  runtime: 'runtime/index.ts',
  pack: 'runtime/pack-entry.ts',
  lua: 'runtime/lua/index.ts',
  link: 'runtime/link-entry.ts',
};

rmSync('out/lib', { recursive: true, force: true });

// Split, so that all entries share one copy of the engine.
await build({
  entryPoints: { ...entries, project: 'main/vite/page.ts' },
  external: ['virtual:*'],
  outdir: 'out/lib',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'neutral',
  target: 'es2022',
  mainFields: ['module', 'main'],
});

// Each entry's types, with only what its exports reach.
const output = { noBanner: true, exportReferencedTypes: false, inlineDeclareGlobals: true };
const types = generateDtsBundle(
  Object.values(entries).map((filePath) => ({ filePath, output })),
  { preferredConfigPath: 'runtime/tsconfig.json' },
);
// A game's code may take any array in a `Value` for a vector. With a list's items untyped, that still compiles.
const loosened = (text) => text.replace('Item | readonly Item[]', 'Item | readonly any[]');
Object.keys(entries).forEach((name, i) =>
  writeFileSync(`out/lib/${name}.d.ts`, loosened(types[i])),
);
// Its `Pack` must be the very class that `espalier/pack` declares.
const page = declarationsOf('main/vite/page.ts').replace('../../runtime/pack-entry', './pack.js');
writeFileSync('out/lib/project.d.ts', page);
