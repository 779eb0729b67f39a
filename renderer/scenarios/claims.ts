import { healthKeyOf } from '../../runtime/arena/scenarios/check-claim';
import { entitiesCalled } from '../../runtime/arena/scenarios/check-scenario';
import type { Claim, Expectation, Measure } from '../../runtime/arena/scenarios/scenario';
import type { SceneDocument } from '../../runtime/arena/scene';
import type { SeenKey } from '../../runtime/document/seen';
import { isNumberType } from '../../runtime/expression/values';
import { keysOf, treesOf } from './choices';

type Scene = SceneDocument | undefined;
export type About = 'node' | 'key';

export const aboutOf = (claim: Claim): About => (claim.key === undefined ? 'node' : 'key');

/** The keys of an entity's trees, and its health. With `onlyNumbers`, those that have a final value. */
export function claimKeys(scene: Scene, entity: string, onlyNumbers = false): SeenKey[] {
  const keys = keysOf(treesOf(scene, entity));
  const health = scene && entitiesCalled(scene, entity).map(healthKeyOf).find(Boolean);
  if (health && !keys.some(({ name }) => name === health))
    keys.push({ name: health, type: 'float' } as SeenKey);
  return keys.filter(({ type }) => !onlyNumbers || isNumberType(type) || type === 'bool');
}

/** The changes that make a claim one about a node or a key. None if it is already. */
export function turnedTo(about: About, claim: Claim, scene: Scene): Partial<Claim> {
  if (aboutOf(claim) === about) return {};
  const blank = {
    tree: undefined,
    node: undefined,
    key: undefined,
    test: undefined,
    value: undefined,
  };
  if (about === 'node') return { ...blank, node: '' };
  return { ...blank, key: claimKeys(scene, claim.entity)[0]?.name ?? '', test: 'isSet' };
}

/** The changes that give an expectation another type, keeping what still applies. */
export function retypedExpectation(old: Expectation, type: Expectation['type'], scene: Scene) {
  return {
    type,
    ...(type === 'before' ? {} : turnedTo(type === 'key' ? 'key' : 'node', old, scene)),
    ...(type === 'running' || type === 'key' ? {} : { during: undefined }),
    count: type === 'atMost' ? 1 : undefined,
    later: type === 'before' ? { entity: old.entity, node: '' } : undefined,
  };
}

const ONLY_OF_NODES: readonly unknown[] = ['running', 'neverRuns', 'neverAborted', 'atMost'];

/** The changes that make a claim about another entity. Of one that runs no tree, only health can be claimed. */
export function movedTo(entity: string, claim: Claim, scene: Scene): Partial<Claim> {
  const hasOnlyHealth = treesOf(scene, entity).size === 0 && claimKeys(scene, entity).length > 0;
  if (!hasOnlyHealth) return { entity };
  const moved = { ...claim, entity };
  return ONLY_OF_NODES.includes((claim as Expectation).type)
    ? { entity, ...retypedExpectation(moved as Expectation, 'key', scene) }
    : { entity, ...turnedTo('key', moved, scene) };
}

/** A final value is of a key, and has no test. */
export function retypedMeasure(old: Measure, type: Measure['type'], scene: Scene) {
  if (type !== 'final') return { type, ...(old.type === 'final' && { test: 'isSet' }) };
  const names = claimKeys(scene, old.entity, true).map(({ name }) => name);
  const key = names.find((name) => name === old.key) ?? names[0] ?? '';
  return {
    type,
    ...turnedTo('key', old, scene),
    key,
    test: undefined,
    value: undefined,
    from: undefined,
  };
}
