export const PROJECT_FILE = 'espalier.json';

/** How each kind of file's name ends. */
export const FILE_ENDINGS = {
  tree: '.bt.json',
  keySet: '.keys.json',
  nodeTypes: '.nodes.json',
  scene: '.scene.json',
  scenario: '.scenario.json',
  script: '.lua',
} as const;

export type FileKind = keyof typeof FILE_ENDINGS | 'project';

/** Nothing for a file that is not Espalier's. Endings match in any letter case. */
export function fileKind(path: string): FileKind | undefined {
  const name = fileName(path).toLowerCase();
  if (name === PROJECT_FILE) return 'project';
  const kinds = Object.keys(FILE_ENDINGS) as (keyof typeof FILE_ENDINGS)[];
  return kinds.find((kind) => name.endsWith(FILE_ENDINGS[kind]));
}

/**
 * The one spelling of a project path: forward slashes, and no `.`, `..` or empty parts. The project
 * folder itself is the empty path. Nothing for a path that is absolute or leaves the folder.
 */
export function normalisePath(path: string): string | undefined {
  if (/^[\\/]/.test(path) || path.includes('\0')) return undefined;
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '' || part === '.') continue;
    if (part !== '..') parts.push(part);
    else if (parts.pop() === undefined) return undefined;
  }
  return /^[a-z]:/i.test(parts[0] ?? '') ? undefined : parts.join('/');
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The empty path for a file at the top of the project. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** `guard` for `trees/guard.bt.json`. */
export function fileStem(path: string): string {
  const [name, kind] = [fileName(path), fileKind(path)];
  return kind && kind !== 'project' ? name.slice(0, -FILE_ENDINGS[kind].length) : name;
}

/** Whether `path` is `folder` or lies in it. Both are normalised. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** Windows and macOS take paths that fold alike for one file. */
export function foldPath(path: string): string {
  return path.normalize().toLowerCase();
}

/** Where `path` is once the file or folder `from` has become `to`. */
export function movedPath(path: string, { from, to }: { from: string; to: string }): string {
  return isWithin(path, from) ? to + path.slice(from.length) : path;
}
