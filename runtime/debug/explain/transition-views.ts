import type { Happening } from '../../engine/trace';
import type { TransitionView } from '../protocol';
import type { Entry } from '../record/agent-record';
import { isSameNode, placeOf } from '../record/node-index';
import type { Snapshot } from './snapshot';

/** Finding where a transition came from may take a long look back, so it is done once. */
const origins = new WeakMap<Entry, string>();

/** The state that the transition at this entry left. Nothing if the record begins after that began. */
function originOf({ record, nodes }: Snapshot, index: number): string | undefined {
  const entry = record.entries[index]!;
  if (origins.has(entry) || entry.is.event !== 'transition') return origins.get(entry);
  const machine = entry.is.node;
  const isOwn = (is: Happening) =>
    (is.event === 'transition' || is.event === 'enter') && isSameNode(is.node, machine);
  const before = record.entries[record.findBefore(index, isOwn)]?.is;
  if (!before) return undefined;
  const [first] = nodes.childrenOf(machine);
  const origin = before.event === 'transition' ? before.to : (first?.state ?? first?.id);
  if (origin !== undefined) origins.set(entry, origin);
  return origin;
}

/** Nothing if its machine has been entered anew since. */
export function transitionAt(snapshot: Snapshot, index: number): TransitionView | undefined {
  const { is, at } = snapshot.record.entries[index]!;
  if (is.event !== 'transition') return undefined;
  if ((snapshot.latest.entered.get(placeOf(is.node)) ?? -1) > index) return undefined;
  const { to, trigger, cause } = is;
  return { from: originOf(snapshot, index), to, trigger, cause, time: snapshot.times.timeOf(at) };
}
