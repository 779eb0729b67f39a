import type { PresetDeclaration } from '../../runtime/document/key-set';
import { fileStem } from '../../runtime/document/paths';
import { nameFault } from '../../runtime/project/keys/declarations';
import { addPreset, removePreset } from '../../runtime/project/keys/overrides';
import { seenAt } from '../project-index/seen';
import { useUsages } from '../project-index/usages';
import { refactorFrom } from '../refactoring/in-file';
import { useTabs } from '../shell/tabs';
import { askText } from '../ui/ask';
import type { MenuEntry } from '../ui/menu';
import { useTuning } from './store';
import type { Column } from './table';

const askName = (path: string, title: string, confirm: string, value?: string) =>
  askText({
    title,
    label: 'Name',
    value,
    confirm,
    validate: (name) =>
      name === value ? undefined : nameFault(name, 'preset', seenAt(path).presets),
  });

/** Adds a preset to the file at `path`, or a copy beside `original`. False if that was cancelled. */
export async function askForPreset(
  path: string,
  original?: PresetDeclaration & { readonly file: string },
): Promise<boolean> {
  const name = await askName(path, original ? `Copy of ${original.name}` : 'New preset', 'Create');
  if (name === undefined) return false;
  useTuning().edit(original?.file ?? path, `Add preset ${name}`, (it) =>
    addPreset(it, { name, values: original?.values ?? {} }),
  );
  return true;
}

export function presetMenu(path: string, { name, layers }: Column): MenuEntry[] {
  async function rename() {
    const to = await askName(path, `Rename preset ${name}`, 'Rename', name);
    if (to !== undefined && to !== name)
      await refactorFrom(path, { kind: 'rename', of: 'preset', from: name, to });
  }
  const copy = { ...layers[0]!.declaration, file: layers[0]!.file };
  return [
    { label: 'Rename…', run: rename },
    { label: 'Find usages', run: () => useUsages().find({ of: 'preset', name }) },
    { label: 'Duplicate…', disabled: layers.length > 1, run: () => askForPreset(path, copy) },
    ...layers
      .filter(({ file }) => file !== path)
      .map(({ file }) => ({ label: `Open ${fileStem(file)}`, run: () => useTabs().open(file) })),
    'separator',
    ...layers.map(({ file }) => ({
      label: layers.length === 1 && file === path ? 'Delete' : `Delete from ${fileStem(file)}`,
      run: () => useTuning().edit(file, `Delete preset ${name}`, (it) => removePreset(it, name)),
    })),
  ];
}
