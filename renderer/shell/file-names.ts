import { fileName, fileStem, folderOf, foldPath as fold } from '../../runtime/document/paths';

export function inFolder(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

/** The part of a file's name that tells its kind, such as ".bt.json". */
export function endingOf(path: string): string {
  return fileName(path).slice(fileStem(path).length);
}

/** The path for a typed name, which may have folders before it and may or may not have the ending. */
export function pathFor(folder: string, typed: string, ending: string): string {
  const name = typed.normalize().replaceAll('\\', '/');
  return inFolder(folder, fold(name).endsWith(fold(ending)) ? name : name + ending);
}

/** A free path beside this one: "guard copy", then "guard copy 2". */
export function pathForCopy(path: string, taken: readonly string[]): string {
  const used = new Set(taken.map(fold));
  const stem = fileStem(path).replace(/ copy( \d+)?$/, '');
  for (let n = 1; ; n++) {
    const copy = inFolder(folderOf(path), `${stem} copy${n > 1 ? ` ${n}` : ''}${endingOf(path)}`);
    if (!used.has(fold(copy))) return copy;
  }
}
