import { expect, test } from 'vitest';
import { keys, n, under } from '../testing/trees';
import { ScriptedField } from './lua-scene';
import { agent, stage, thing, wall } from './testing/stage';

const task = n('t:LuaTask', { script: 't.lua' });
const logsOf = ({ arena }) => {
  const logs = [];
  arena.world.on('log', ({ message }) => logs.push(message));
  return logs;
};

test('a task measures its way to an entity that it finds by name', () => {
  const script = `
    function OnStateUpdate()
      local other = CurrentScene:FindEntity("Player")
      if not other then return NodeStatus.Failure end
      local gap = other:GetTransformComponent().Position - CurrentEntity:GetTransformComponent().Position
      return gap:Length() <= 3 and NodeStatus.Success or NodeStatus.Running
    end`;
  const entities = [agent('A', [0, 0]), thing('Player', [5, 0])];
  const { run, apply, endings } = stage(
    { whenFinished: 'restart', root: task },
    { entities, scripts: { 't.lua': script } },
  );
  run(0.2);
  apply({ type: 'place', entity: 'Player', position: [0, 3] });
  run(0.1);
  apply({ type: 'remove', entity: 'Player' });
  run(0.1);
  expect(endings('t')).toEqual(['success', 'failure']);
});

test('a velocity lasts until an aborted task takes it back, at an entity script’s word', () => {
  const scripts = {
    't.lua': `
      local function drive(x) CurrentEntity:GetRigidBody2DComponent():SetLinearVelocity(Vec2.new(x, 0)) end
      function OnStateEntry() drive(2) end
      function OnStateUpdate() return NodeStatus.Running end
      function OnStateExit() drive(0) end`,
    'e.lua': `
      local board
      function OnCreate() board = CurrentEntity:GetBehaviourTreeComponent():GetBlackboard() end
      function OnUpdate() board:SetBool("Hurt", CurrentEntity:GetTransformComponent().Position.x > 1.9) end`,
  };
  const root = under(
    n('Blackboard', { key: 'Hurt', test: '==', value: false, continuous: true }),
    task,
  );
  const entities = [agent('A', [0, 0], { luaScript: { script: 'e.lua' } })];
  const { run, body, endings, faults } = stage(
    { keys: keys({ Hurt: 'bool' }), root },
    { entities, scripts },
  );
  run(3);
  expect([body().x, endings('t'), faults]).toEqual([expect.closeTo(2), ['aborted'], []]);
});

test('an impulse goes by mass, and damping wears it away', () => {
  const scripts = {
    'e.lua':
      'function OnCreate() CurrentEntity:GetRigidBody2DComponent():ApplyImpulse(Vec2.new(8, 0)) end',
  };
  const crate = (name, y, rigidBody) =>
    thing(name, [0, y], { rigidBody, luaScript: { script: 'e.lua' } });
  const entities = [
    crate('Heavy', 0, { mass: 4 }),
    crate('Rough', 3, { damping: 4 }),
    crate('Post', 6, { fixed: true }),
  ];
  const { run, body } = stage(task, { entities, scripts });
  run(3);
  expect(['Heavy', 'Rough', 'Post'].map((name) => body(name).x)).toEqual(
    [6, 2.8, 0].map((x) => expect.closeTo(x)),
  );
});

test('what a script does to a transform and a sprite shows in the frame', () => {
  const script = `
    function OnCreate()
      local transform = CurrentEntity:GetTransformComponent()
      transform.Position = Vec3.new(1, 2, 0)
      transform.Rotation = Vec3.new(0, 0, 1.5)
      transform.Scale = Vec3.new(2, 2, 2)
      CurrentEntity:GetSpriteComponent().Tint = Colour.new(1, 0, 1, 0.5)
      print(CurrentEntity:GetRigidBody2DComponent(), CurrentEntity:GetBehaviourTreeComponent())
    end`;
  const staged = stage(task, {
    entities: [thing('A', [0, 0], { sprite: {}, luaScript: { script: 'e.lua' } })],
    scripts: { 'e.lua': script },
  });
  const logs = logsOf(staged);
  staged.run(0.1);
  expect(staged.body()).toMatchObject({
    x: 1,
    y: 2,
    facing: expect.closeTo(1.5),
    radius: expect.closeTo(0.8),
    tint: 0xff00ff,
    opacity: 0.5,
  });
  expect(logs).toEqual(['nil\tnil']);
});

test('a destroyed entity lasts to the end of the step, and its script and task hear of it', () => {
  const scripts = {
    't.lua': `
      function OnStateUpdate() CurrentEntity:Destroy() return NodeStatus.Running end
      function OnStateExit() print("exit " .. CurrentEntity:GetName()) end`,
    'e.lua': 'function OnDestroy() print("destroy " .. CurrentEntity:GetName()) end',
  };
  const staged = stage(task, {
    entities: [agent('A', [0, 0], { luaScript: { script: 'e.lua' } })],
    scripts,
  });
  const logs = logsOf(staged);
  staged.run(0.1);
  expect([logs, staged.arena.agents(), staged.faults]).toEqual([['destroy A', 'exit A'], [], []]);
});

test('a ray stops at the first wall or body, but not the body that it starts in', () => {
  const { arena } = stage(n('Idle'), {
    entities: [agent('A', [0, 0]), agent('B', [3, 0])],
    walls: [wall(-9, 2, 9, 2)],
  });
  const scene = new ScriptedField(arena.field, arena.world);
  expect(scene.rayCast(0, 0, 9, 0)).toMatchObject({ entity: 1, point: [expect.closeTo(2.6), 0] });
  expect(scene.rayCast(0, 0, 0, 9)).toEqual({
    point: [0, expect.closeTo(1.8)],
    normal: [0, expect.closeTo(-1)],
  });
  expect(scene.rayCast(0, 0, 0, -9)).toBeUndefined();
});

test.each([
  ['the run ends', ({ arena }) => arena.dispose()],
  [
    'they are removed in one step',
    ({ apply, run }) => (apply({ type: 'set', entity: 'B', key: 'done', value: true }), run(0.1)),
  ],
])("scripts that end can still use each other's blackboards when %s", (_when, end) => {
  const note = (hook) => `
    function ${hook}()
      local board = CurrentScene:FindEntity("A"):GetBehaviourTreeComponent():GetBlackboard()
      board:SetInt("left", board:GetInt("left") + 1)
      print(board:GetInt("left"))
    end`;
  const task = `${note('OnStateExit')}
    function OnStateUpdate()
      if Blackboard:GetBool("done") then CurrentScene:FindEntity("A"):Destroy() CurrentEntity:Destroy() end
      return NodeStatus.Running
    end`;
  const game = stage(n('LuaTask', { script: 'task.lua' }), {
    scripts: { 'task.lua': task, 'own.lua': note('OnDestroy') },
    entities: [agent('A', [0, 0]), agent('B', [5, 0], { luaScript: { script: 'own.lua' } })],
  });
  const logs = [];
  game.arena.world.on('log', ({ message }) => logs.push(message));
  game.run(0.2);
  end(game);
  expect(game.faults).toEqual([]);
  expect(logs).toEqual(['1', '2', '3']);
});

test('a script lists entities by name, team and radius, and damages them', () => {
  const script = `
    local function names(list)
      for i, entity in ipairs(list) do list[i] = entity:GetName() end
      return table.concat(list, " ")
    end
    function OnStateUpdate()
      print(names(CurrentScene:FindEntities()), "/", names(CurrentScene:FindEntities("Foes, A")))
      for _, foe in ipairs(CurrentScene:FindEntities("Foes", Vec2.new(4, 0), 2)) do foe:Damage(60) end
      print(select(2, pcall(CurrentEntity.Damage, CurrentEntity, -1)))
      return NodeStatus.Running
    end`;
  const foe = (name, x) => thing(name, [x, 0], { team: 'Foes', health: {} });
  const entities = [agent('A', [0, 0]), foe('Near', 3), foe('Far', 9), thing('Crate', [4, 0])];
  const played = stage(task, { entities, scripts: { 't.lua': script } });
  const logs = logsOf(played);
  played.run(0.1);
  expect(['Near', 'Far'].map((name) => played.body(name).health)).toEqual([expect.closeTo(0.4), 1]);
  played.run(0.2);
  const lines = logs.map((line) => line.replaceAll('\t', ' '));
  expect(lines[0]).toBe('A Near Far Crate / A Near Far');
  expect(lines[1]).toContain('must be a number from 0 up');
  expect(lines[4]).toBe('A Far Crate / A Far');
});
