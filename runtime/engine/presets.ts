import { nearMiss } from '../document/spelling';
import type { Run } from './run';
import type { Template } from './template';

export const NO_PRESETS: readonly string[] = [];

/** Throws unless the tree has all of these presets. */
export function requirePresets({ path, presets }: Template, names: readonly string[]): void {
  if (!Array.isArray(names)) throw new TypeError('presets must be a list of names.');
  for (const name of names as readonly string[]) {
    if (presets.includes(name)) continue;
    const meant = nearMiss(String(name), presets);
    const known = presets.length > 0 ? `It has ${presets.join(', ')}.` : 'It has none.';
    const hint = meant ? `Did you mean "${meant}"?` : known;
    throw new RangeError(`${path} has no preset "${name}". ${hint}`);
  }
}

/**
 * Applies a preset as though the keys had started with its values, so that no observer sees a
 * change. A preset that the tree lacks does nothing.
 */
export function writePreset(run: Run, name: string): void {
  for (const { key, value, times } of run.template.presetWrites.get(name) ?? []) {
    if (times === undefined) run.reset(key, value);
    else if (run.isSet(key)) run.reset(key, run.number(key) * times);
  }
}

/**
 * Gives an agent that has just been spawned one more preset, for a host that sets values of its own
 * between two of them. One that the tree lacks does nothing until a swap to a tree that has it.
 */
export function addPreset(run: Run, name: string): void {
  const { presets } = run.world;
  presets.set(run.id, [...(presets.get(run.id) ?? []), name]);
  writePreset(run, name);
}
