import { expect, test } from 'vitest';
import { keys, n, play, templateOf } from '../testing/trees';

const ASKING = {
  keys: keys({ who: ['entity', 9], hp: 'int', seen: 'int' }),
  root: n('SetKey', { key: 'seen', expression: 'keyOf(who, hp)' }),
};
const having = (type, value) => templateOf({ keys: keys({ hp: [type, value] }), root: n('Idle') });

test('keyOf reads the first agent that controls the entity, as agents come, go and are restored', () => {
  const { world, step, get } = play(ASKING);
  const seen = () => (step(), get('seen'));
  expect(seen()).toBe(0);
  const first = world.spawn(having('int', 1), 9);
  world.spawn(having('int', 2), 9);
  expect(seen()).toBe(1);
  const checkpoint = world.checkpoint();
  world.despawn(first);
  expect(seen()).toBe(2);
  world.spawn(having('int', 3), 9);
  expect(seen(), 'one that took the earlier slot').toBe(3);
  world.despawn(world.agents()[1]);
  world.restore(checkpoint);
  expect(seen()).toBe(1);
});

test('a key of another type, or a private one, gives the zero', () => {
  const trees = { 'sub.bt.json': { keys: keys({ hp: 'int' }), root: n('Idle') } };
  const calling = n('Subtree', { tree: 'sub.bt.json', values: { hp: 5 } });
  for (const other of [having('float', 5), templateOf(calling, { trees })]) {
    const { world, agent, step, get } = play(ASKING);
    world.set(agent, 'seen', -1);
    world.spawn(other, 9);
    step();
    expect(get('seen')).toBe(0);
  }
});
