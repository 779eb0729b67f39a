import { expect, test } from 'vitest';
import { keys, n, play, served, under } from '../testing/trees';

const named = (name, node) => ({ ...node, name });

test('a game can ask what is running, through subtrees of both kinds', () => {
  const call = named('Attack', n('call:Subtree', { tree: 'attack.bt.json' }));
  const fight = under(n('when:Condition', { expression: 'true' }), n('f:Sequence', {}, call));
  const trees = {
    'attack.bt.json': {
      keys: keys({ plan: ['string', 'aim.bt.json'] }),
      root: n('d:DynamicSubtree', { key: 'plan' }),
    },
    'aim.bt.json': {
      keys: keys({ k: 'int' }),
      root: served(n('s:UpdateKey', { key: 'k', expression: '1' }), named('Aim', n('i:Idle'))),
    },
  };
  const { world, agent, step } = play(n('top:Selector', {}, named('Fight', fight)), { trees });
  expect(world.running(agent)).toEqual([]);
  step();
  const running = world.running(agent);
  expect(running.map(({ id, path }) => `${id}: ${path.join(' > ')}`)).toEqual([
    'top: Selector',
    'when: Selector > Condition',
    'f: Selector > Fight',
    'd: Selector > Fight > Attack > DynamicSubtree',
    'i: Selector > Fight > Attack > DynamicSubtree > Aim',
    's: Selector > Fight > Attack > DynamicSubtree > Aim > UpdateKey',
  ]);
  expect(running[4]).toMatchObject({ tree: 'aim.bt.json', name: 'Aim', kind: 'task' });
});

test("a game can ask for an agent's keys, tree and entity", () => {
  const { world, template, step } = play({
    keys: keys({ hp: ['int', 9], foe: 'entity' }),
    root: under(n('Cooldown', { seconds: 5 }), n('Finish')),
  });
  const agent = world.spawn(template, 42);
  world.set(agent, 'made', 'up');
  step();
  expect(world.keysOf(agent)).toEqual([
    { name: 'hp', type: 'int', value: 9 },
    { name: 'foe', type: 'entity', value: undefined },
    { name: 'made', type: 'string', value: 'up' },
  ]);
  expect([world.treeOf(agent), world.entityOf(agent)]).toEqual([template, 42]);
  world.despawn(agent);
  expect(() => world.running(agent)).toThrow(`There is no agent ${agent}`);
});
