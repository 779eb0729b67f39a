// Gathers the licence of every package that the product's source imports, and of all that those need.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const IMPORT = /(?:from|import)\s*\(?\s*['"]((?:@[\w-]+\/)?\w[\w.-]*)(?:\/[^'"]*)?['"]/g;
/** Lua is embedded from wasmoon, under the same terms. */
const LUA =
  'Lua 5.4 is copyright (C) 1994-2023 Lua.org, PUC-Rio, under the terms of wasmoon below.';

function imported() {
  const names = new Set(['wasmoon']);
  for (const layer of ['runtime', 'main', 'renderer']) {
    for (const file of readdirSync(layer, { recursive: true })) {
      if (!/\.(ts|vue|css)$/.test(file) || /\.test\.ts$|\btesting\b/.test(file)) continue;
      const text = readFileSync(join(layer, file), 'utf8');
      for (const [, name] of text.matchAll(IMPORT)) names.add(name);
    }
  }
  // Electron brings its own notices.
  names.delete('electron');
  // The plug-in takes only types from Vite.
  names.delete('vite');
  return names;
}

/** Where Node would find a package from this folder. */
function locate(name, from) {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return folder;
  return from === '.' ? undefined : locate(name, dirname(from));
}

const notices = new Map();

function gather(name, from) {
  const folder = !name.startsWith('@types/') && locate(name, from);
  if (!folder) return;
  const about = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const title = `${about.name} ${about.version}`;
  if (notices.has(title)) return;
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  if (texts.length === 0 && !about.license) throw new Error(`${title} states no licence.`);
  const author = about.author?.name ?? about.author ?? 'its authors';
  notices.set(title, texts.join('\n\n') || `By ${author}, under the ${about.license} licence.`);
  for (const needed of Object.keys(about.dependencies ?? {})) gather(needed, folder);
}

for (const name of imported()) gather(name, '.');

const parts = [...notices.keys()].sort().map((title) => `${title}\n\n${notices.get(title)}`);
mkdirSync('out', { recursive: true });
writeFileSync(
  'out/THIRD-PARTY-LICENCES.txt',
  [`Espalier is built with the following.\n\n${LUA}`, ...parts].join(`\n\n${'='.repeat(80)}\n\n`),
);
