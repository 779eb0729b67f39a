import { computed } from 'vue';
import { normalisePath } from '../../runtime/document/paths';
import type { EditSurroundings } from '../../runtime/project/edit/edited';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { teamNodes } from './project-search';

/** The project's node types, trees and scripts as the user sees them, unsaved edits included. */
export function useSurroundings(): Required<EditSurroundings> {
  const catalogue = useCatalogue();
  const documents = useDocuments();
  const teamScripts = computed(() => new Map(teamNodes().map((it) => [it.type, it.script])));

  return {
    get signatures() {
      return catalogue.types;
    },
    treeAt: (path) => documents.get('tree', normalisePath(path) ?? ''),
    keySetAt: (path) => documents.get('keySet', normalisePath(path) ?? ''),
    scriptOf: (type) => teamScripts.value.get(type) || undefined,
    scriptAt: (path) => documents.get('script', normalisePath(path) ?? ''),
  };
}
