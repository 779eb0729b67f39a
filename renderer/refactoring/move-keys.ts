import { FILE_ENDINGS, fileStem } from '../../runtime/document/paths';
import { useDocuments } from '../shell/documents';
import { pathFor } from '../shell/file-names';
import { usualFolder } from '../shell/usual-folders';
import { preview } from './preview';

/** The keys of a tree or a key set that a set could hold: its own, unless they are local. */
export function movableKeys(file: string): string[] {
  const documents = useDocuments();
  const { keys = [] } = documents.get('tree', file) ?? documents.get('keySet', file) ?? {};
  return [...new Set(keys.filter(({ local }) => !local).map(({ name }) => name))];
}

/** The path of a key set that is named after a file. */
export function setNamedAfter(file: string): string {
  return pathFor(usualFolder('keySet'), fileStem(file), FILE_ENDINGS.keySet);
}

/** Previews moving keys to the last set that the tree uses, or else to a new one. */
export function moveKeys(file: string, keys = movableKeys(file)) {
  const to = useDocuments().get('tree', file)?.uses?.at(-1) ?? setNamedAfter(file);
  return preview({ kind: 'moveToSet', file, keys, to });
}
