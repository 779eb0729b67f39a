import { normalisePath } from '../document/paths';
import type { Typed } from '../expression/values';
import type { Compilation } from './compilation';
import { within, type Place } from './report';
import type { Scope } from './scope';

/** Reports each path in the value of a `tree` key, or of a list of them, that leads to no tree. */
export function checkTreeValue(
  { type, item }: Typed,
  value: unknown,
  place: Place,
  { sources, report }: Compilation,
): void {
  if (type !== 'tree' && item !== 'tree') return;
  [value].flat().forEach((written, index) => {
    // An empty path is how a key says that no tree is to run.
    if (typeof written !== 'string' || written === '') return;
    const path = normalisePath(written);
    if (path !== undefined && sources.tree(path)) return;
    report.error(
      item ? within(place, index) : place,
      'missing-tree',
      `The tree "${path ?? written}" is missing or cannot be read.`,
      'Create it, or choose another. Paths start at the project folder.',
    );
  });
}

/** The same for the starting values and the presets that each tree sees, and for the values of calls. */
export function checkTreeValues(scopes: readonly Scope[], compilation: Compilation): void {
  for (const { seen, call } of scopes) {
    for (const key of seen.keys) {
      if (key.type !== 'tree' && key.item !== 'tree') continue;
      const { name, file, index, valueFrom } = key;
      const check = (value: unknown, place: Place) =>
        checkTreeValue(key, value, place, compilation);
      check(key.declaration.value, { file, path: ['keys', index, 'value'] });
      if (valueFrom !== undefined) check(key.value, { file: valueFrom, path: ['values', name] });
      for (const preset of seen.presets) {
        const path = ['presets', preset.index, 'values', name];
        check(preset.values[name], { file: preset.file, path });
      }
      if (call) check(call.values[name], within(call.place, 'params', 'values', name));
    }
  }
}
