// prettier-ignore
const RESERVED: ReadonlySet<string> = new Set([
  'Sequence', 'Selector', 'ReactiveSequence', 'Priority', 'RandomSelector', 'Switch', 'Parallel',
  'SimpleParallel', 'StateMachine', 'Blackboard', 'CompareKeys', 'Condition', 'IsAtLocation', 'InCone',
  'RandomChance', 'Cooldown', 'Inverter', 'ForceSuccess', 'ForceFailure', 'TimeLimit', 'Repeater', 'Loop',
  'UntilSuccess', 'UntilFailure', 'UpdateKey', 'Wait', 'RandomWait', 'WaitUntil', 'Check', 'WaitForEvent',
  'Finish', 'Idle', 'SetKey', 'ClearKey', 'SendEvent', 'EmitSignal', 'Log', 'Subtree', 'DynamicSubtree',
  'LuaTask', 'LuaCondition', 'LuaService',
]);

/**
 * Whether a built-in type of this name keeps it against a team's or a game's own type. Only the types
 * of version 1 files do, and the list never grows: a project may already use any other name, and its
 * own type then takes the built-in's place.
 */
export function isReserved(type: string): boolean {
  return RESERVED.has(type);
}
