import { traitsOf } from '../document/traits';
import { BUILT_IN_TYPES } from './built-in';
import { rewrite } from './decorators/rewrite';
import type { NodeType, NodeTypes } from './node-type';

/** Stands for what has nothing to run: a decorator with no child, or the call of an empty tree. */
export const FAIL: NodeType = {
  type: 'Fail',
  kind: 'task',
  params: {},
  build: () => ({ tick: () => 'failure' }),
};

/** How a team's decorator plays when it names no built-in. */
export const PASS_THROUGH: NodeType = {
  type: 'PassThrough',
  kind: 'decorator',
  params: {},
  build: () => rewrite('success', 'failure'),
};

/** What a pack's nodes may run, and so what every runtime has. */
export const OPERATIONS: NodeTypes = new Map(
  [...BUILT_IN_TYPES, FAIL, PASS_THROUGH]
    .filter((type) => traitsOf(type).calls !== 'spliced')
    .map((type) => [type.type, type]),
);

/** Nothing for a type that the game supplies, even under a name that a built-in has. */
export function operationOf(type: NodeType): NodeType | undefined {
  const operation = type.playsAs ?? type;
  return OPERATIONS.get(operation.type) === operation ? operation : undefined;
}
