import type { Cell } from './blackboard';
import { testOf } from './decorators';
import { below, type Walk } from './walk';
import type { Node } from './splice';

const ORDERED = ['Sequence', 'Selector', 'ReactiveSequence', 'Priority'];
const RESTARTING = [...ORDERED, 'RandomSelector', 'RandomSequence', 'Switch'];

/** Decides what is held in this step, from this node down, and says whether it is. */
export function hold(walk: Walk, node: Node): boolean {
  if (!node.running) return false;
  const { unless } = node.params;
  const isHolding =
    node.type === 'Uninterruptible' &&
    node.children[0].running &&
    !(unless && walk.evaluate(unless, node.scope).value);
  const held = below(node).filter((inner) => hold(walk, inner)).length > 0 || isHolding;
  if (node.run) Object.assign(node.run, { isHolding, held });
  return held;
}

/** Phase 2 from this node down. `changed` holds keys, and the conditions whose timers or tags changed. */
export function observe(walk: Walk, node: Node, changed: ReadonlySet<Cell | Node>): void {
  if (!node.running) return;

  function fires(child: Node, isBefore: boolean, waits: boolean): boolean {
    const firing = child.conditions().filter((condition) => {
      const { aborts = 'none', retrigger } = condition.params;
      if (aborts === 'none') return false;
      const watched = [condition, ...testOf(walk, condition).reads];
      const saw = condition.isWaiting || watched.some((it) => changed.has(it));
      condition.isWaiting = saw && waits;
      if (!saw || waits) return false;
      const remembered = condition.answer;
      const passes = (condition.answer = walk.passes(condition));
      if (condition.running) return aborts !== 'lowerPriority' && (!passes || retrigger);
      const isNews = passes && (remembered !== true || retrigger);
      return isBefore && aborts !== 'self' && isNews && walk.wouldPass(child);
    });
    return firing.length > 0;
  }

  if (!node.isDecorator) {
    for (const child of node.children.filter(({ running }) => running)) {
      const { held } = child.run;
      const earlier = node.children.slice(0, node.children.indexOf(child));
      const takers = ORDERED.includes(node.type)
        ? earlier.filter((it) => fires(it, true, held))
        : [];
      if (!fires(child, false, held) && takers.length === 0) continue;
      walk.abort(child);
      if (RESTARTING.includes(node.type)) node.run = {};
      if (node.type === 'UtilitySelector') node.run.out.clear();
    }
  }
  for (const inner of below(node)) observe(walk, inner, changed);
}
