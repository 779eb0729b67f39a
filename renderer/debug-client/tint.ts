import type { Scope } from '../../runtime/debug/protocol';
import type { Overlays } from '../tree-view/overlays';

/** Of the uses that an agent has made of a tree: one that runs, or else the latest. */
export function scopeOf(scopes: readonly Scope[], tree: string): Scope | undefined {
  const uses = scopes.filter((scope) => scope.tree === tree);
  return uses.find((scope) => scope.running) ?? uses.at(-1);
}

export function tintOf(scope: Scope | undefined): Overlays {
  if (!scope) return {};
  const captions = scope.secondsLeft.map(([id, left]) => [id, `${left.toFixed(1)} s`] as const);
  return { status: new Map(scope.statuses), captions: new Map(captions) };
}
