// Tests give a game the package by a junction to the repository. Wine makes none, so there they get a copy.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join, relative } from 'node:path';
import { copy } from '../setup/copy.js';

const PACKAGE = ['package.json', 'out/lib', 'out/cli/vite.d.ts', 'assets/arena.nodes.json'];
const { symlinkSync } = fs;

fs.symlinkSync = (target, link, type) => {
  if (relative('.', String(target)) !== '') return symlinkSync(target, link, type);
  for (const path of PACKAGE) copy(path, join(String(link), path));
};
syncBuiltinESMExports();
