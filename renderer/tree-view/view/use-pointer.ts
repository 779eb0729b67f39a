import { onBeforeUnmount, shallowRef, type Ref } from 'vue';
import { boxBetween, type Box, type Vector } from '../../../runtime/project/layout/cards';
import { cardFor, cardsIn, type Scene } from '../../../runtime/project/layout/scene';
import { isMenuClick } from '../../shell/host';
import { hitAt, type Hit } from '../geometry/hit';
import { followPress, type Drag } from './drag';
import type { ViewCamera } from './use-camera';

/** Starts the drag that a press on something means, if it means one. */
export type Grab = (hit: Hit, from: Vector) => Drag | undefined;

interface Owner {
  readonly scene: Readonly<Ref<Scene>>;
  readonly selection: Readonly<Ref<readonly string[]>>;
  /** Nothing where the tree is read-only. */
  grab(): Grab | undefined;
  select(ids: readonly string[], link?: string): void;
  menu(hit: Hit, at: Vector): void;
}

export function idOf(hit: Hit): string | undefined {
  if (hit.kind === 'part') return hit.part.id;
  return hit.kind === 'input' || hit.kind === 'output' ? hit.card.id : undefined;
}

/** Clicks, box selection and the start of the owner's drags. */
export function usePointer(view: ViewCamera, owner: Owner) {
  const marquee = shallowRef<Box>();
  const hoveredLink = shallowRef<string>();
  /** In pixels, while the pointer is over the view. */
  const pointer = shallowRef<Vector>();
  let cancel = () => {};
  onBeforeUnmount(() => cancel());

  function hitBy(event: MouseEvent): Hit {
    const at = view.toWorld(view.locate(event));
    return hitAt(owner.scene.value, at, view.camera.value.zoom, !!owner.grab());
  }

  function boxSelect(from: Vector, kept: readonly string[]): Drag {
    let chosen = kept;
    return {
      move(at) {
        marquee.value = boxBetween(from, at);
        const ids = cardsIn(owner.scene.value, marquee.value).map((card) => card.id);
        chosen = [...new Set([...kept, ...ids])];
        boxed.value = chosen;
      },
      drop: () => owner.select(chosen),
      end() {
        marquee.value = boxed.value = undefined;
      },
    };
  }
  /** What the box would select. It is told to the owner once, so no panel opens under the drag. */
  const boxed = shallowRef<readonly string[]>();

  function press(event: PointerEvent) {
    cancel();
    const hit = hitBy(event);
    const from = view.toWorld(view.locate(event));
    const id = idOf(hit);
    const before = owner.selection.value;
    const chosen = id !== undefined && before.includes(id);
    const selectHit = () =>
      owner.select(id === undefined ? [] : [id], hit.kind === 'link' ? hit.card.id : undefined);

    if (isMenuClick(event)) {
      cancel = followPress(event, view, {
        click() {
          if (!chosen) selectHit();
          owner.menu(hit, from);
        },
      });
    } else if (event.button === 0) {
      const adding = event.shiftKey || event.ctrlKey || event.metaKey;
      cancel = followPress(event, view, {
        start() {
          const grab = owner.grab();
          if (id === undefined || !grab) {
            return grab || adding ? boxSelect(from, adding ? before : []) : undefined;
          }
          // Leaving a field for this press may have changed the tree since.
          const card = cardFor(owner.scene.value, id);
          if (!card || hit.kind === 'nothing') return undefined;
          if (!chosen && hit.kind === 'part') owner.select(adding ? [...before, id] : [id]);
          return grab({ ...hit, card }, from);
        },
        click() {
          if (!adding) selectHit();
          else if (chosen) owner.select(before.filter((other) => other !== id));
          else if (id !== undefined) owner.select([...before, id]);
        },
      });
    }
  }

  function hover(event: PointerEvent) {
    pointer.value = view.locate(event);
    const hit = event.buttons === 0 && owner.grab() ? hitBy(event) : undefined;
    hoveredLink.value = hit?.kind === 'link' ? hit.card.id : undefined;
  }

  function leave() {
    pointer.value = hoveredLink.value = undefined;
  }

  return {
    marquee,
    boxed,
    hoveredLink,
    pointer,
    hitBy,
    press,
    hover,
    leave,
    cancel: () => cancel(),
  };
}
