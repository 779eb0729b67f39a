import { emptyKeySet } from '../../runtime/document/key-set';
import { seenBy, type Seen } from '../../runtime/document/seen';
import { useDocuments } from '../shell/documents';

/** What the tree or key set at this path sees, unsaved edits included. Call it in a `computed`. */
export function seenAt(path: string): Seen {
  const documents = useDocuments();
  const document = documents.get('tree', path) ?? documents.get('keySet', path) ?? emptyKeySet();
  return seenBy(document, (set) => documents.get('keySet', set), path);
}
