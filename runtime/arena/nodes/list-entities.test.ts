import { expect, test } from 'vitest';
import { keys, n } from '../../testing/trees';
import { agent, stage, thing, wall } from '../testing/stage';

const foe = (name, position, more) => thing(name, position, { team: 'Foes', ...more });
const entities = [
  agent('A', [0, 0]),
  foe('Far', [12, 0]),
  foe('Ahead', [5, 0], { health: { whenEmpty: 'stay' } }),
  foe('Behind', [-3, 0]),
  foe('Hidden', [4, 4]),
  thing('Crate', [1, -1]),
];

function listing(params, type = 'list of entity') {
  const service = n('ListEntities', { list: 'found', interval: 0.1, ...params });
  const tree = {
    keys: keys({ found: type, there: ['vec2', [12, 1]], nowhere: 'vec2' }),
    root: { ...n('Idle'), services: [service] },
  };
  const played = stage(tree, { entities, walls: [wall(1, 3, 4, 2)] });
  played.run(0.1);
  return { ...played, names: () => played.get('found').map((it) => played.arena.nameOf(it)) };
}

test.each([
  [{}, 'Far Ahead Behind Hidden Crate'],
  [{ named: 'Foes' }, 'Far Ahead Behind Hidden'],
  [{ named: 'Crate, Far' }, 'Far Crate'],
  [{ named: 'Foes', radius: 5 }, 'Ahead Behind'],
  [{ named: 'Foes', sight: 'seen' }, 'Ahead'],
  [{ named: 'Foes', sight: 'unseen' }, 'Far Behind Hidden'],
  [{ limit: 3 }, 'Ahead Behind Crate'],
  [{ near: 'there', radius: 2 }, 'Far'],
  [{ near: 'nowhere' }, ''],
])('with %j it lists "%s"', (params, names) => {
  expect(listing(params).names().join(' ')).toBe(names);
});

test('the list changes when an entity goes down or leaves, and not when one moves', () => {
  const { run, apply, names, events } = listing({ named: 'Foes' });
  apply({ type: 'place', entity: 'Far', position: [-1, -5] });
  run(0.3);
  expect(events.filter(({ event }) => event === 'write')).toHaveLength(1);
  apply({ type: 'damage', entity: 'Ahead', amount: 100 });
  apply({ type: 'remove', entity: 'Hidden' });
  run(0.1);
  expect(names()).toEqual(['Far', 'Behind']);
});

test('a list of vectors gets positions, and a list of anything else is refused', () => {
  expect(listing({ named: 'Crate' }, 'list of vec2').get('found')).toEqual([[1, -1]]);
  expect(() => listing({}, 'list of int')).toThrow(
    /is list of int, but .* takes list of entity or vec2/,
  );
});
