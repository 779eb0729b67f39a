import { expect, test } from 'vitest';
import { keys, n } from '../testing/trees';
import { stage, thing, wall } from './testing/stage';

test('a scene lists entities by name, and visible goes by the walls', () => {
  const root = n('PickBest', { list: 'foes', into: 'foe', where: 'visible(self, item)' });
  const behaviourTree = { tree: 'main.bt.json', values: { foes: ['Hidden', 'Open'] } };
  const played = stage(
    { keys: keys({ foes: 'list of entity', foe: 'entity' }), root },
    {
      entities: [
        thing('A', [0, 0], { behaviourTree }),
        thing('Hidden', [4, 0]),
        thing('Open', [0, 4]),
      ],
      walls: [wall(2, -1, 2, 1)],
    },
  );
  played.run(0.1);
  expect(played.get('foe')).toBe(played.arena.find('Open'));
});
