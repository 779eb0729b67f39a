/** The words for what scripts can use. No game bundles this: nothing in `index.ts` imports it. */
export interface LuaApiEntry {
  /** The global table or the type that it belongs to. Left out for globals and hooks. */
  readonly owner?: string;
  readonly name: string;
  /** A `method` is called with a colon and a `function` with a dot. A script defines a `hook`. */
  readonly kind: 'global' | 'function' | 'method' | 'field' | 'hook';
  /** As it is written in a script, then "->" and its type, if it gives a value. */
  readonly signature: string;
  readonly help: string;
  /** The owner of the members of what it gives, for completing a chain of calls. */
  readonly returns?: string;
}

type Row = readonly [signature: string, help: string];

// prettier-ignore
const HOOKS: readonly Row[] = [
  ['OnStateEntry()', 'Runs when the task starts.'],
  ['OnStateUpdate(dt)', 'Runs every step of a task, which returns a NodeStatus; each time a service is due; and at each test of a condition, which returns true or false.'],
  ['OnStateExit(status)', 'Runs when the task ends, with NodeStatus.Aborted if the tree cut it short.'],
  ['OnCreate()', "Runs once in an entity's own script, before its first update."],
  ['OnUpdate(dt)', "Runs every step in an entity's own script, before any tree."],
  ['OnDestroy()', "Runs in an entity's own script when the entity is removed or play stops."],
];

const keyRows = (type: string, lua: string, zero: string): Row[] => [
  [`Blackboard:Get${type}(key) -> ${lua}`, `Reads a key. One that is unset reads as ${zero}.`],
  [`Blackboard:Set${type}(key, value)`, `Writes a key, creating it as ${type} if it is new.`],
];

// prettier-ignore
const vectorRows = (type: string, parts: readonly string[], cross: string): Row[] => [
  [type, 'Vectors take +, -, ==, and * or / by a number.'],
  [`${type}.new(${parts.join(', ')}) -> ${type}`, 'Makes a vector. A part left out is 0.'],
  ...parts.map((part): Row => [`${type}.${part} -> number`, `The ${part} part.`]),
  [`${type}:Length() -> number`, 'How long it is.'],
  [`${type}:SqrLength() -> number`, 'Its length squared.'],
  [`${type}:Dot(other) -> number`, 'The dot product.'],
  [`${type}:Cross(other) -> ${cross}`, 'The cross product.'],
  [`${type}:Distance(other) -> number`, 'How far apart the two points are.'],
  [`${type}:Lerp(other, t) -> ${type}`, 'The point a fraction t of the way to the other.'],
  [`${type}:Reflect(normal) -> ${type}`, 'This direction after a bounce off a surface whose normal has length 1.'],
  [`${type}:Normalize() -> ${type}`, 'Changes this vector to length 1. A zero vector stays zero.'],
  [`${type}:Clamp(length) -> ${type}`, 'Shortens this vector if it is longer than that.'],
  [`${type}:Zero() -> ${type}`, 'Sets every part of this vector to 0.'],
];

// prettier-ignore
const MEMBERS: readonly Row[] = [
  ['CurrentEntity -> Entity', 'The entity that this script runs on.'],
  ['CurrentScene -> Scene', 'The scene being played.'],
  ['Params', "This node's parameters by name. A key parameter is the name of its key."],
  ['print(...)', 'Writes its arguments to the log.'],
  ['require(name)', 'Runs another script of the project once, and gives what it returns: "scripts.steering" is scripts/steering.lua.'],

  ['NodeStatus', "A task's answers."],
  ['NodeStatus.Success -> integer', 'The task has done what it set out to do.'],
  ['NodeStatus.Failure -> integer', 'The task has given up.'],
  ['NodeStatus.Running -> integer', 'The task needs another step.'],
  ['NodeStatus.Aborted -> integer', 'Given to OnStateExit when the tree cut the task short.'],

  ['Blackboard -> Blackboard', "This agent's keys."],
  ...keyRows('Bool', 'boolean', 'false'),
  ...keyRows('Int', 'integer', '0'),
  ...keyRows('Float', 'number', '0'),
  ...keyRows('Double', 'number', '0'),
  ...keyRows('String', 'string', '""'),
  ...keyRows('Vec2', 'Vec2', 'the zero vector'),
  ...keyRows('Vec3', 'Vec3', 'the zero vector'),
  ...keyRows('Entity', 'Entity or nil', 'nil'),
  ['Blackboard:GetList(key) -> table', 'Reads a list key into a new table. One that is unset reads as empty.'],
  ['Blackboard:SetList(key, items)', 'Writes a table of up to 256 items to a list key, which a tree must declare.'],
  ['Blackboard:IsSet(key) -> boolean', 'Whether the key has a value.'],
  ['Blackboard:Clear(key)', 'Makes the key unset.'],

  ['Event', 'Events set keys and timestamps, and move state machines on.'],
  ['Event.Send(name, entity) -> boolean', "Sends an event to an entity's tree, or with no entity to this one's. False if it runs no tree."],

  ['Signal', 'Signals go to every script that listens, and to the game.'],
  ['Signal.Connect(name, entity, handler)', 'Calls handler(sender, data) at each signal of this name, for as long as the entity and this script last.'],
  ['Signal.Disconnect(name, entity)', "Removes the entity's handlers of this signal."],
  ['Signal.Emit(name, sender, data)', 'Calls the handlers now, in the order in which they connected. The data is a table.'],

  ['Log', 'Writes to the log, with a level.'],
  ...['Trace', 'Debug', 'Info', 'Warn', 'Error', 'Critical'].map((level): Row => [`Log.${level}(...)`, `Writes its arguments to the log at the ${level.toLowerCase()} level.`]),

  ['Scene:FindEntity(name) -> Entity or nil', 'The first entity of this name.'],
  ['Scene:FindEntities(named, near, radius) -> table', 'The entities with one of these names or teams, which commas keep apart, or with nil all. With a point and a radius, only those within it.'],
  ['Scene:RayCast2D(from, to) -> HitResult2D', 'The first wall or body between two points.'],
  ['HitResult2D.Hit -> boolean', 'Whether anything was in the way.'],
  ['HitResult2D.Entity -> Entity or nil', 'What was hit, or nil for a wall or a miss.'],
  ['HitResult2D.Point -> Vec2', 'Where the ray ended.'],
  ['HitResult2D.Normal -> Vec2', 'The direction straight out of the surface that was hit.'],

  ['Entity:GetName() -> string', 'Its name in the scene.'],
  ['Entity:GetID() -> integer', 'Its number, which no other entity has.'],
  ['Entity:IsSceneValid() -> boolean', 'False once it has been removed.'],
  ['Entity:Destroy()', 'Removes it when this step is over.'],
  ['Entity:Damage(amount)', 'Lowers its health as an attack does, and sends it Hit, and Died if none is left.'],
  ['Entity:GetTransformComponent() -> Transform or nil', 'Where it is.'],
  ['Entity:GetRigidBody2DComponent() -> RigidBody2D or nil', 'Its body, if it has one.'],
  ['Entity:GetSpriteComponent() -> Sprite or nil', 'Its sprite, if it has one.'],
  ['Entity:GetBehaviourTreeComponent() -> BehaviourTree or nil', 'Its tree, if it runs one.'],
  ['Transform.Position -> Vec3', 'Where it is. Assign a vector, or one of its parts, to move it.'],
  ['Transform.Rotation -> Vec3', 'Its rotation in radians: z is its heading. Assign a vector, or one of its parts, to turn it.'],
  ['Transform.Scale -> Vec3', 'Its scale. Assign a vector, or one of its parts, to resize it.'],
  ['RigidBody2D:GetLinearVelocity() -> Vec2', 'Its velocity in metres a second.'],
  ['RigidBody2D:SetLinearVelocity(velocity)', 'Sets its velocity from a Vec2.'],
  ['RigidBody2D:ApplyImpulse(impulse)', 'Gives it a push, as a Vec2.'],
  ['Sprite.Tint -> Colour', 'Its colour. Assign a colour, or one of its parts, to change it.'],
  ['BehaviourTree:GetBlackboard() -> Blackboard', "The keys of that entity's tree."],

  ...vectorRows('Vec2', ['x', 'y'], 'number'),
  ...vectorRows('Vec3', ['x', 'y', 'z'], 'Vec3'),
  ['Colour', 'Colours, with each part from 0 to 1.'],
  ['Colour.new(r, g, b, a) -> Colour', 'Makes a colour. It is opaque when a is left out.'],
  ['Colour.r -> number', 'Red.'],
  ['Colour.g -> number', 'Green.'],
  ['Colour.b -> number', 'Blue.'],
  ['Colour.a -> number', 'Opacity.'],
];

function entryOf([signature, help]: Row): LuaApiEntry {
  const [, owner, mark, name = '', call] = /^(?:(\w+)([.:]))?(\w+)(\()?/.exec(signature) ?? [];
  const returns = /-> ([A-Z]\w+)/.exec(signature)?.[1];
  const callable = mark === ':' ? 'method' : 'function';
  const value = owner ? 'field' : 'global';
  return { owner, name, kind: call ? callable : value, signature, help, returns };
}

export const LUA_API: readonly LuaApiEntry[] = [
  ...HOOKS.map((row): LuaApiEntry => ({ ...entryOf(row), kind: 'hook' })),
  ...MEMBERS.map(entryOf),
];
