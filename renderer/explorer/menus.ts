import { folderOf } from '../../runtime/document/paths';
import { useImports } from '../formats/imports';
import { useGraph } from '../project-index/graph';
import { canBeUsed, useUsages } from '../project-index/usages';
import { shortcutLabel } from '../shell/commands/shortcuts';
import { isMac, platform, request } from '../shell/host';
import type { MenuEntry } from '../ui/menu';
import { canRename, creatable, duplicate, rename, trash } from './actions';
import type { Row } from './rows';

const FILE_MANAGER: Readonly<Record<string, string>> = { darwin: 'Finder', win32: 'File Explorer' };
/** A Mac's keyboard may have no forward Delete. */
const TRASH_KEYS = shortcutLabel(isMac ? 'Mod+Backspace' : 'Delete', isMac);

export function createMenu(folder?: string): MenuEntry[] {
  return creatable().map(({ title, icon, create }) => ({
    label: `${title}…`,
    icon,
    run: () => create(folder),
  }));
}

function usesMenu(path: string): MenuEntry[] {
  return [
    ...(canBeUsed(path)
      ? [{ label: 'Find usages', run: () => useUsages().find({ of: 'file', name: path }) }]
      : []),
    { label: 'Show in project graph', run: () => useGraph().show(path) },
    'separator',
  ];
}

/** For a row, or for the empty space under the rows. */
export function rowMenu(row: Row | undefined): MenuEntry[] {
  const path = row?.path ?? '';
  const folder = row && (row.expanded === undefined ? folderOf(path) : path);
  const create = { label: 'Create new', items: createMenu(folder) };
  const reveal = {
    label: `Reveal in ${FILE_MANAGER[platform ?? ''] ?? 'the file manager'}`,
    run: () => request('files.reveal', path),
  };
  if (!row) return [create, 'separator', reveal];
  const disabled = !canRename(path);
  const imports = useImports();
  return [
    ...(imports.importable.has(path)
      ? [{ label: 'Import', run: () => imports.fromProject(path) }]
      : []),
    create,
    ...(row.expanded === undefined
      ? []
      : [{ label: 'Import into this folder…', run: () => imports.choose(path) }]),
    'separator',
    ...(row.expanded === undefined && !disabled ? usesMenu(path) : []),
    { label: 'Rename…', shortcut: 'F2', disabled, run: () => rename(path) },
    { label: 'Duplicate', disabled, run: () => duplicate(path) },
    { label: 'Move to trash', shortcut: TRASH_KEYS, run: () => trash(path) },
    'separator',
    { label: 'Copy path', run: () => navigator.clipboard.writeText(path) },
    reveal,
  ];
}
