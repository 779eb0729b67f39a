import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copy } from '../setup/copy.js';
import { buildNative, GODOT, hasMingw, NATIVE, RUNTIME_PARTS, type Target } from './native';

export const ADDON = join(GODOT, 'addons/espalier');

/** This computer's two libraries, and those for Windows where MinGW is present. */
export function allTargets(): Target[] {
  return [false, ...(hasMingw() ? [true] : [])].flatMap((mingw) => [
    { flavour: 'debug', mingw } as const,
    { flavour: 'release', mingw } as const,
  ]);
}

/** Writes `addons/espalier` into a folder, as a user would unzip it there, and gives its path. */
export function assembleAddon(folder: string, targets = allTargets()): string {
  const addon = join(folder, 'addons/espalier');
  copy(ADDON, addon);
  copy('LICENSE', join(addon, 'LICENSE'));
  for (const target of targets) copy(buildNative(target), join(addon, 'bin'));
  copy(NATIVE, join(addon, 'native'));
  for (const part of RUNTIME_PARTS)
    copy(join('engines/cpp', part), join(addon, 'native/runtime', part));
  writeFileSync(join(addon, 'native/.gdignore'), '');
  return addon;
}

/** Writes the demo as a Godot project, with the add-on and the squad's Espalier project inside. */
export function assembleDemo(folder: string, targets = allTargets()): void {
  copy(join(GODOT, 'demo'), folder);
  assembleAddon(folder, targets);
  copy('examples/squad/ai', join(folder, 'ai'));
  const file = join(folder, 'ai/espalier.json');
  const settings = { ...JSON.parse(readFileSync(file, 'utf8')), bake: 'ai.pack' };
  writeFileSync(file, `${JSON.stringify(settings, null, 2)}\n`);
}
