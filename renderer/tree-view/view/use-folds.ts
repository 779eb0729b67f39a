import { computed, type Ref } from 'vue';
import { ancestorsOf, cardOf } from '../../../runtime/project/edit/places';
import type { Card } from '../../../runtime/project/layout/cards';
import { cardFor, shownCardFor, type Scene } from '../../../runtime/project/layout/scene';
import type { Overlays } from '../overlays';

/** Folding is a way of looking at a tree, and no part of its document. */
export function useFolds(
  scene: Readonly<Ref<Scene>>,
  folds: Ref<readonly string[]>,
  selection: Ref<readonly string[]>,
  problems: Readonly<Ref<Overlays['problems']>>,
) {
  const above = (id: string) => ancestorsOf(scene.value.tree, cardOf(scene.value.tree, id));

  /** A selection that would be hidden goes to the folded cards instead. */
  function fold(ids: readonly string[], folded: boolean): void {
    const changed = new Set(ids);
    folds.value = [...folds.value.filter((id) => !changed.has(id)), ...(folded ? ids : [])];
    const hidden = (id: string) => above(id).some((each) => changed.has(each));
    if (folded && selection.value.some(hidden)) selection.value = ids.filter((id) => !hidden(id));
  }

  const hidingProblems = computed(() => {
    const ids = folds.value.length > 0 ? [...(problems.value?.keys() ?? [])] : [];
    const hidden = ids.filter((id) => cardFor(scene.value, id)?.hidden);
    return new Set(hidden.map((id) => shownCardFor(scene.value, id)!.id));
  });

  return {
    fold,
    uncover: (card: Card) => card.hidden && fold(above(card.id), false),
    hidesProblems: (card: Card) => card.folded && hidingProblems.value.has(card.id),
  };
}
