import { onBeforeUnmount, shallowRef } from 'vue';
import type { Vector } from '../../../runtime/project/layout/cards';
import { followPress, type Drag, type Surface } from '../view/drag';
import { spotAt, type DropPlan, type DropSpot, type PlanDrop } from './drops';
import type { Lines } from './lines';
import { ROW_HEIGHT, type Row } from './rows';

interface Options {
  scroller(): HTMLElement;
  rows(): readonly Row[];
  lines(): Lines;
  plan(): PlanDrop | undefined;
}

/** What a drag shows before it is dropped. `at` is the pointer, among the rows. */
export interface DragCue {
  readonly at: Vector;
  readonly spot: DropSpot | undefined;
  readonly plan: DropPlan | undefined;
}

/** Follows a press on a row until it is a click, or a drop of nodes, decorators or services. */
export function useRowDrag({ scroller, rows, lines, plan }: Options) {
  const cue = shallowRef<DragCue>();
  let cancel: (() => void) | undefined;
  onBeforeUnmount(() => cancel?.());

  const surface: Surface = {
    locate({ clientX, clientY }) {
      const { left, top } = scroller().getBoundingClientRect();
      return { x: clientX - left, y: clientY - top };
    },
    toWorld: ({ x, y }) => ({ x, y: y + scroller().scrollTop }),
    size: () => ({ width: scroller().clientWidth, height: scroller().clientHeight }),
    panBy: (_, dy) => scroller().scrollBy(0, -dy),
  };

  /** A decorator or service goes onto a row, or beside another of its kind that is under the pointer. */
  function spotForPart({ x, y }: Vector, slot: string): DropSpot | undefined {
    const index = Math.floor(lines().rowAt(y));
    const row = rows()[index];
    if (!row || row.use.calls.length > 0) return undefined;
    const { left, top } = scroller().getBoundingClientRect();
    const pointed = document.elementFromPoint(left + x, top + y - scroller().scrollTop);
    const chip = pointed?.closest<HTMLElement>(`.${slot}[data-id]`);
    const box = chip?.getBoundingClientRect();
    const side = box && left + x < box.left + box.width / 2 ? 'before' : 'after';
    const place = chip ? { kind: side, id: chip.dataset.id! } : { kind: 'into', id: row.id };
    return { place: place as DropSpot['place'], index, depth: row.depth };
  }

  function dragOf(ids: readonly string[], slot: string): Drag {
    const takes = ({ face }: Row) => face.kind !== 'task' && face.kind !== 'note';
    function cueAt(at: Vector): DragCue {
      const isInside = at.x >= 0 && at.x <= scroller().offsetWidth;
      const y = lines().rowAt(at.y) * ROW_HEIGHT;
      const found = slot === 'body' ? spotAt(rows(), at.x, y, takes) : spotForPart(at, slot);
      const spot = isInside ? found : undefined;
      return { at, spot, plan: spot && plan()!(ids, spot.place) };
    }
    return {
      move: (at) => (cue.value = cueAt(at)),
      drop: (at) => cueAt(at).plan?.drop?.(),
      end: () => (cue.value = undefined),
    };
  }

  return {
    cue,
    cancel: () => cancel?.(),
    /** `held` gives the ids that a drag would move: none for a row that cannot be. */
    press(event: PointerEvent, slot: string, held: () => readonly string[], click: () => void) {
      cancel?.();
      const start = () => (plan() && held().length > 0 ? dragOf(held(), slot) : undefined);
      cancel = followPress(event, surface, { start, click });
    },
  };
}
