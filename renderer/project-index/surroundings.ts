import { computed } from 'vue';
import type { KeySetDocument } from '../../runtime/document/key-set';
import { fileKind, normalisePath, type FileKind } from '../../runtime/document/paths';
import type { TreeDocument } from '../../runtime/document/tree';
import type { EditSurroundings } from '../../runtime/project/edit/edited';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { teamNodes } from './project-search';

/** The project's node types, trees and scripts as the user sees them, unsaved edits included. */
export function useSurroundings(): Required<EditSurroundings> {
  const catalogue = useCatalogue();
  const documents = useDocuments();
  const teamScripts = computed(() => new Map(teamNodes().map((it) => [it.type, it.script])));

  function documentAt<D>(written: string, kind: FileKind): D | undefined {
    const path = normalisePath(written);
    return path && fileKind(path) === kind ? documents.get<D>(path) : undefined;
  }

  return {
    get signatures() {
      return catalogue.types;
    },
    treeAt: (path) => documentAt<TreeDocument>(path, 'tree'),
    keySetAt: (path) => documentAt<KeySetDocument>(path, 'keySet'),
    scriptOf: (type) => teamScripts.value.get(type) || undefined,
    scriptAt: (path) => documentAt<string>(path, 'script'),
  };
}
