import { own } from '../document/json/shape';
import { fileName } from '../document/paths';
import type { NodeType } from './node-type';

/** The arena's node types, for code that a game ships, and that so cannot import the arena. */
// prettier-ignore
export const ARENA_NAMES: readonly string[] = [
  'Sight', 'Hearing', 'ListEntities', 'ListPoints', 'MoveTo', 'Patrol', 'Flee', 'Wander', 'PickPoint',
  'Face', 'Attack', 'MakeNoise', 'Say', 'Broadcast',
];

/** What a `*.nodes.json` file cannot say of the arena's types, and yet goes into a tree's hash or shape. */
const UNWRITTEN: Record<string, Partial<Pick<NodeType, 'traits' | 'params'>>> = {
  Say: { traits: { message: 'text' } },
  Broadcast: { params: { event: { type: 'event' }, keys: { type: 'keys', optional: true } } },
};

/** Completes a type from the package's `arena.nodes.json`, so that a library compiles the trees that a pack has. */
export function completed(type: NodeType, file: string): NodeType {
  const more = fileName(file) === 'arena.nodes.json' && own(UNWRITTEN, type.type);
  return more
    ? ({ ...type, ...more, params: { ...type.params, ...more.params } } as NodeType)
    : type;
}
