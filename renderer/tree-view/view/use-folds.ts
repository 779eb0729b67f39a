import { computed, shallowRef, watch, type Ref } from 'vue';
import type { TreeDocument } from '../../../runtime/document/tree';
import type { Guides } from '../../../runtime/nodes/guide';
import { ancestorsOf, cardOf } from '../../../runtime/project/edit/places';
import type { Card } from '../../../runtime/project/layout/cards';
import { cardFor, sceneOf, shownCardFor } from '../../../runtime/project/layout/scene';
import type { Size } from '../geometry/camera';
import { openingFolds } from '../geometry/opening';
import { isActive, worstOf, type Overlays } from '../overlays';

interface Owner {
  readonly tree: TreeDocument;
  readonly guides: Guides;
  readonly overlays: Overlays;
}

interface Models {
  /** The user's own. */
  readonly folds: Ref<readonly string[]>;
  /** The folds with which the view opened, less those that the user has unfolded. */
  readonly firstFolds: Ref<readonly string[]>;
  readonly selection: Ref<readonly string[]>;
}

/**
 * The scene with its folds. Folding is a way of looking at a tree, and no part of its document.
 * The folds that the view made for itself give way to the active path, except while `isHeld`.
 */
export function useFolds(owner: Owner, models: Models, isHeld: () => boolean) {
  const { folds, selection } = models;
  // A model that its owner binds changes only after a render, and the first scene cannot wait.
  const firstFolds = shallowRef(models.firstFolds.value);
  watch(firstFolds, (ids) => (models.firstFolds.value = ids));

  const activeFolds = computed<readonly string[]>((last) => {
    const { status } = owner.overlays;
    if (last && status?.size && isHeld()) return last;
    const ids = status ? firstFolds.value.filter((id) => isActive(status.get(id))) : [];
    return last?.length === ids.length && ids.every((id, i) => id === last[i]) ? last : ids;
  });
  const scene = computed(() => {
    const folded = new Set(firstFolds.value);
    for (const id of activeFolds.value) folded.delete(id);
    for (const id of folds.value) folded.add(id);
    return sceneOf(owner.tree, owner.guides, folded);
  });

  const above = (id: string) => ancestorsOf(owner.tree, cardOf(owner.tree, id));

  /** A selection that would be hidden goes to the folded cards instead. */
  function fold(ids: readonly string[], folded: boolean): void {
    const changed = new Set(ids);
    firstFolds.value = firstFolds.value.filter((id) => !changed.has(id));
    folds.value = [...folds.value.filter((id) => !changed.has(id)), ...(folded ? ids : [])];
    const hidden = (id: string) => above(id).some((each) => changed.has(each));
    if (folded && selection.value.some(hidden)) selection.value = ids.filter((id) => !hidden(id));
  }

  const problems = computed(() => owner.overlays.problems);
  const hiddenProblems = computed(() => {
    const { cards, shown } = scene.value;
    const worst = new Map<string, ReturnType<typeof worstOf>>();
    for (const [id, list] of shown.length < cards.length ? (problems.value ?? []) : []) {
      const top = cardFor(scene.value, id)?.hidden && shownCardFor(scene.value, id)!.id;
      if (top && worst.get(top) !== 'error') worst.set(top, worstOf(list));
    }
    return worst;
  });

  return {
    scene,
    fold,
    foldToFit(size: Size) {
      if (firstFolds.value.length > 0) firstFolds.value = [];
      const ids = openingFolds(scene.value, owner.guides, size);
      if (ids.length > 0) firstFolds.value = ids;
    },
    uncover: (card: Card) => card.hidden && fold(above(card.id), false),
    hiddenProblem: (card: Card) => hiddenProblems.value.get(card.id),
  };
}
