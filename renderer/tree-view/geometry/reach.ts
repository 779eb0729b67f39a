import { withDefaults } from '../../../runtime/document/signature';
import { traitsOf } from '../../../runtime/document/traits';
import type { Guides } from '../../../runtime/nodes/guide';
import { findNode } from '../../../runtime/project/edit/places';
import type { Card } from '../../../runtime/project/layout/cards';
import { cardFor, type Scene } from '../../../runtime/project/layout/scene';

export type Zone = 'own' | 'lower';

/** What a decorator can interrupt, as ranges of cards. Either may be empty. */
export interface Reach {
  readonly start: number;
  /** Where its own branch ends and the lower priorities begin. */
  readonly split: number;
  readonly end: number;
}

/** Nothing for a node that interrupts nothing. */
export function reachOf(scene: Scene, guides: Guides, id: string): Reach | undefined {
  const node = findNode(scene.tree, id);
  const signature = node && guides.get(node.type)?.node;
  let top = cardFor(scene, id);
  if (!top || top.dimmed || node?.disabled || signature?.kind !== 'condition') return undefined;
  // Standing decorators are one stack with the rows below them.
  while (scene.cards[top.parent]?.face.kind === 'decorator') top = scene.cards[top.parent]!;
  const parent = scene.cards[top.parent];

  const { aborts, continuous } = withDefaults(signature, node?.params);
  const own = aborts === 'self' || aborts === 'both' || continuous === true;
  const over = guides.get(parent?.node?.type ?? '')?.node;
  const { prioritised = false } = traitsOf(over);
  const lower = prioritised && (aborts === 'lowerPriority' || aborts === 'both');
  const [start, end] = [own ? top.index : top.end, lower ? parent!.end : top.end];
  return start < end ? { start, split: top.end, end } : undefined;
}

/** A disabled branch never runs, so nothing interrupts it. */
export function zoneOf(reach: Reach | undefined, card: Card): Zone | undefined {
  if (!reach || card.dimmed || card.index < reach.start || card.index >= reach.end)
    return undefined;
  return card.index < reach.split ? 'own' : 'lower';
}
