import { catalogueOf } from '../../runtime/catalogue';
import type { NodeTypesDocument, TeamNode } from '../../runtime/document/node-types';
import type { TreeDocument } from '../../runtime/document/tree';
import type { TypesEdit } from '../../runtime/project/refactor/edit-types';
import { TypeChange } from '../../runtime/project/refactor/type-change';
import { preview } from '../refactoring/preview';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { useProject } from '../shell/project';
import { useTabs } from '../shell/tabs';

/** The types of the file on show, as they were when it came on show. */
let onArrival: readonly TeamNode[] = [];

export function noteArrival(path: string | undefined): void {
  onArrival = useCatalogue().files.get(path ?? '')?.nodes ?? [];
}

/** The parameters that were added since the designer last saved this file or looked at a tree. */
function unusedParams(path: string, nodes: readonly TeamNode[]) {
  const older = [...onArrival, ...(useCatalogue().savedFiles.get(path)?.nodes ?? [])];
  const isOlder = (type: string, name: string) =>
    older.some((it) => it.type === type && it.params.some((param) => param.name === name));
  return nodes.flatMap(({ type, params }) =>
    params.flatMap(({ name }) => (isOlder(type, name) ? [] : { type, name })),
  );
}

/** Finds a type's name in a file's text, in any of the spellings that reading forgives. */
function clueFor(type: string): RegExp {
  const letters = type.match(/[a-z\d]|[^a-z\d]+/gi) ?? [];
  return new RegExp(
    letters.map((it) => (/[a-z\d]/i.test(it) ? it : '[^"]*')).join('[\\s_-]*'),
    'i',
  );
}

/**
 * Whether an edit may change a node of any tree, as it is on show or as it is on disk. The answer
 * cannot wait for the index, since a save may follow the edit at once.
 */
function concernsNodes(edit: TypesEdit): boolean {
  const [project, documents, { files }] = [useProject(), useDocuments(), useCatalogue()];
  const edited = new Map(files).set(edit.path, { ...files.get(edit.path)!, nodes: edit.after });
  const change = new TypeChange(catalogueOf(files), catalogueOf(edited), edit);
  const clues = change.types.map(clueFor);
  if (clues.length === 0) return false;
  if (!project.isLoaded) return true;
  const concerns = (tree: unknown) => tree === undefined || change.concerns(tree as TreeDocument);
  return project.filesOf('tree').some((path) => {
    const [tab, text = ''] = [documents.opened(path), project.onDisk(path)?.text];
    if (tab?.form === 'document' && concerns(tab.history.value)) return true;
    return clues.some((clue) => clue.test(text)) && concerns(documents.saved('tree', path));
  });
}

/** The refactoring that gives a file these types. Nothing if that is a plain edit, which concerns no node. */
export function refactoringFor(path: string, after: readonly TeamNode[]) {
  const before = useCatalogue().files.get(path)?.nodes ?? [];
  const edit = {
    kind: 'editTypes',
    path,
    before,
    after,
    unused: unusedParams(path, before),
  } as const;
  return concernsNodes(edit) ? edit : undefined;
}

/** Undo and redo edit node types too, and nodes may have come to rely on what they take back. */
export function guardedStep(direction: 'undo' | 'redo'): (() => unknown) | undefined {
  const { active: path = '', activeKind } = useTabs();
  const history = activeKind === 'nodeTypes' ? useDocuments().opened(path)?.history : undefined;
  const next = history?.peek(direction) as NodeTypesDocument | undefined;
  if (!history || !next) return undefined;
  return () => {
    const refactoring = refactoringFor(path, next.nodes);
    const run = () => history[direction]();
    const label = `${direction === 'undo' ? 'Undo' : 'Redo'} in this file only`;
    return refactoring ? preview(refactoring, { label, run, fault: () => undefined }) : run();
  };
}
