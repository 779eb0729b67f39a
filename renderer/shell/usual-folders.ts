import { folderOf, type FileKind } from '../../runtime/document/paths';
import { useProject } from './project';

/** In the order of the Create New menu. */
export const USUAL_FOLDERS: Partial<Record<FileKind, string>> = {
  tree: 'trees',
  keySet: 'keys',
  script: 'scripts',
  scene: 'scenes',
  scenario: 'scenarios',
  nodeTypes: '',
};

/** Beside the project's other files of that kind, if it has any. */
export function usualFolder(kind: FileKind): string {
  const folders = useProject().filesOf(kind).map(folderOf);
  return folders.sort((a, b) => a.length - b.length)[0] ?? USUAL_FOLDERS[kind] ?? '';
}
