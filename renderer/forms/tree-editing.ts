import { computed, inject, onScopeDispose, provide, shallowRef, watch } from 'vue';
import type { InjectionKey } from 'vue';
import type { Declaring } from '../../runtime/document/key-set';
import { fileKind } from '../../runtime/document/paths';
import { seenBy } from '../../runtime/document/seen';
import { emptyTree, type TreeDocument } from '../../runtime/document/tree';
import { indexUses } from '../../runtime/project/keys/uses';
import { useSurroundings } from '../project-index/surroundings';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { useProblems } from '../shell/problems';
import { useProject } from '../shell/project';
import { useSelection } from '../shell/selection';
import { declareAlike, editTreeOrSet, treeOrSetAt } from './declaring';
import type { Vocabulary } from './expression/assist';

type Change = (tree: TreeDocument) => TreeDocument;

export type TreeEditing = ReturnType<typeof editingOf>;

const TREE_EDITING: InjectionKey<TreeEditing> = Symbol('tree editing');
const CLOSED = emptyTree();
/** Finding uses visits every node, so it waits for an edit to be painted and for a burst to end. */
const USES_DELAY_MS = 150;

function editingOf(path: string) {
  const documents = useDocuments();
  const catalogue = useCatalogue();
  const problems = useProblems();
  const selection = useSelection();
  const surroundings = useSurroundings();

  const tree = computed(() => treeOrSetAt(path) ?? CLOSED);
  // An edit of a node leaves these as they were, and so redraws no row and no picker.
  const declaring = computed((before?: Declaring): Declaring => {
    const now = tree.value;
    return before && declareAlike(before, now) ? before : now;
  });
  const seen = computed(() => seenBy(declaring.value, surroundings.keySetAt, path));
  const keys = computed(() => seen.value.keys);
  const events = computed(() => tree.value.events);
  const timestamps = computed(() => tree.value.timestamps);
  const treePaths = computed(() => useProject().filesOf('tree'));

  const settled = shallowRef(tree.value);
  const settle = () => void (settled.value = tree.value);
  let timer: number | undefined;
  watch([() => tree.value.root, () => tree.value.detached], () => {
    clearTimeout(timer);
    timer = window.setTimeout(settle, USES_DELAY_MS);
  });
  // Uses that lagged behind a rename would show the old name as undeclared.
  const keyNames = () => keys.value.map(({ name }) => name).join('\n');
  watch([keyNames, events, timestamps], settle, { flush: 'sync' });
  onScopeDispose(() => clearTimeout(timer));
  const uses = computed(() => indexUses(settled.value, surroundings));

  let gathered: Change[] | undefined;
  function edit(label: string, change: Change): void {
    if (gathered) gathered.push(change);
    // A field commits as it goes away, which must not open a closed tab again.
    else if (documents.opened(path)?.form === 'document') editTreeOrSet(path, label, change);
  }

  /** Makes one undo step of the edits that `run` asks for. */
  function asOneStep(label: string, run: () => void): void {
    const changes: Change[] = (gathered = []);
    try {
      run();
    } finally {
      gathered = undefined;
    }
    edit(label, (before) => changes.reduce((current, change) => change(current), before));
  }

  // prettier-ignore
  return {
    path,
    isSet: fileKind(path) === 'keySet',
    surroundings,
    get tree() { return tree.value; },
    /** What the tree declares, after what its key sets do. */
    get seen() { return seen.value; },
    get keys() { return keys.value; },
    get enums() { return seen.value.enums; },
    get events() { return seen.value.events; },
    get timestamps() { return seen.value.timestamps; },
    get vocabulary(): Vocabulary { return seen.value; },
    get treePaths() { return treePaths.value; },
    get uses() { return uses.value; },
    get signatures() { return catalogue.types; },
    get guides() { return catalogue.guides; },
    /** With no id, the problems that lie in no node. */
    problemsOf: (id?: string) => problems.nodesOf(path).get(id) ?? [],
    select: (id: string) => selection.select(path, [id]),
    edit,
    asOneStep,
  };
}

/** Binds a panel and all in it to one tree or key set for life, so key the panel by the path. */
export function provideTreeEditing(path: string): TreeEditing {
  const editing = editingOf(path);
  provide(TREE_EDITING, editing);
  return editing;
}

export function useTreeEditing(): TreeEditing {
  return inject(TREE_EDITING)!;
}
