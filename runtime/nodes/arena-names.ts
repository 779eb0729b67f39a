/** The arena's node types, for code that a game ships, and that so cannot import the arena. */
// prettier-ignore
export const ARENA_NAMES: readonly string[] = [
  'Sight', 'Hearing', 'ListEntities', 'ListPoints', 'MoveTo', 'Patrol', 'Flee', 'Wander', 'PickPoint',
  'Face', 'Attack', 'MakeNoise', 'Say', 'Broadcast',
];
