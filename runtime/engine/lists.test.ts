import { expect, test } from 'vitest';
import { keys, n, play, templateOf } from '../testing/trees';
import { memoryUse } from './inspect';

const enums = (...options) => [{ name: 'Alert', options }];
const bytesInUse = (world) =>
  memoryUse(world).pools.reduce((sum, it) => sum + it.used * it.bytes, 0);

test('a list changes when its items do, once they are converted', () => {
  const { world, agent, events, get } = play({ keys: keys({ l: 'list of int' }) });
  for (const items of [[], [], [1, 2], [1.5, 2.5], [2, 1], [2]]) world.set(agent, 'l', items);
  world.clear(agent, 'l');
  expect(events.map(({ value }) => value)).toEqual([[], [1, 2], [2, 1], [2], undefined]);
  expect(get('l')).toEqual([]);
});

test("the host's write of too many items, or of a wrong one, is refused and changes nothing", () => {
  const tree = {
    enums: enums('Calm'),
    keys: keys({ l: ['list of int', [1]], e: 'enum of Alert' }),
  };
  const { world, agent, get } = play(tree);
  expect(() => world.set(agent, 'l', Array(257).fill(0))).toThrow(
    'Key "l" (list of int) takes a list of up to 256 items, each a number, not these 257 items.',
  );
  expect(() => world.set(agent, 'l', [1, '2'])).toThrow('each a number, not [1,"2"]');
  expect(() => world.set(agent, 'e', 'Asleep')).toThrow('takes one of Calm, not "Asleep"');
  expect([get('l'), get('e'), world.isSet(agent, 'e')]).toEqual([[1], 'Calm', false]);
});

test("a list's memory follows its items", () => {
  const { world, agent } = play({ keys: keys({ l: 'list of vec2' }) });
  const empty = bytesInUse(world);
  const taken = [256, 3, 0].map((count) => {
    world.set(agent, 'l', Array(count).fill([1, 2]));
    return bytesInUse(world) - empty;
  });
  expect(taken).toEqual([256 * 16, 4 * 16, 0]);
});

test('a swap keeps options by name, and a list while its items fit', () => {
  const declared = keys({
    e: 'enum of Alert',
    gone: 'enum of Alert',
    l: 'list of Alert',
    ns: 'list of int',
  });
  const run = play({ enums: enums('Calm', 'Wary', 'Combat'), keys: declared });
  run.step({ e: 'Combat', gone: 'Wary', l: ['Calm', 'Combat'], ns: [1, 2] });
  const retyped = [...declared.slice(0, 3), ...keys({ ns: 'list of float' })];
  run.world.swap(run.agent, templateOf({ enums: enums('Combat', 'Calm'), keys: retyped }));
  expect(['e', 'l', 'ns'].map(run.get)).toEqual(['Combat', ['Calm', 'Combat'], [1, 2]]);
  expect(run.world.isSet(run.agent, 'gone')).toBe(false);
});

test('dynamic subtrees bring lists of their own, and one of another type is refused', () => {
  const filling = (item, expression) => ({
    keys: keys({ l: `list of ${item}` }),
    root: n('AddItem', { list: 'l', expression }),
  });
  const trees = {
    'a.bt.json': filling('string', '"x"'),
    'b.bt.json': filling('vec2', 'vec2(1, 2)'),
  };
  const run = play(
    { keys: keys({ t: 'tree' }), root: n('DynamicSubtree', { key: 't' }) },
    { trees },
  );
  const other = run.world.spawn(run.template);
  run.world.set(other, 't', 'b.bt.json');
  run.step({ t: 'a.bt.json' });
  run.step({ t: 'b.bt.json' });
  expect(run.get('l')).toEqual(['x']);
  expect(run.world.get(other, 'l')).toEqual([[1, 2], [1, 2]]); // prettier-ignore
  expect(run.faults).toEqual([
    expect.stringContaining(
      '"l" is list of vec2 in b.bt.json, but list of string on the blackboard.',
    ),
  ]);
});
