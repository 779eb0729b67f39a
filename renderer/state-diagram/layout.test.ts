import { expect, test } from 'vitest';
import { BUILT_IN } from '../../runtime/catalogue';
import { drawingsOf, fittest, wrapped } from './layout';
import { activityIn, machineOf } from './machine';
import { neighbour } from './routes';

const machine = (transitions, ids = ['a', 'b', 'c', 'alone']) => {
  const children = ids.map((id) => ({ id, type: 'Idle' }));
  return machineOf(
    { id: 'm', type: 'StateMachine', params: { transitions }, children },
    BUILT_IN.guides,
  );
};
const TANGLE = [
  { from: 'a', to: 'b', when: 'meter > 30 or isSet(noise) and not reloading' },
  { from: 'b', to: 'a', after: 'any' },
  { from: 'a', to: 'c', on: 'Hit' },
  { from: 'b', to: 'c', on: 'Hit' },
  { from: 'a', to: 'c', when: 'meter >= 100' },
  { from: 'b', to: 'b', after: 'failure' },
  { from: 'b', to: 'b', on: 'Again' },
  { from: '*', to: 'c', on: 'Died' },
];
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test('every transition has a label and an arrow, and nothing covers anything else', () => {
  for (const { cards, labels, arrows, width, height } of drawingsOf(machine(TANGLE))) {
    expect(labels.map(({ lines }) => lines.join(' '))).toEqual(
      machine(TANGLE).ways.map((it) => it.words),
    );
    expect(arrows.map(({ ways }) => ways.join()).sort()).toEqual([
      '0',
      '1',
      '2,4',
      '3',
      '5,6',
      '7',
    ]);
    expect(arrows.map(({ line, head }) => line + head).join()).not.toMatch(/NaN|undefined/);
    const boxes = [...cards, ...labels.filter(({ way }) => way.from !== way.to)].map(
      (it) => it.box,
    );
    for (const box of boxes) {
      expect(boxes.filter((other) => overlap(box, other))).toEqual([box]);
      expect([
        box.x > 0,
        box.y > 0,
        box.x + box.width < width,
        box.y + box.height < height,
      ]).not.toContain(false);
    }
  }
});

test('an arrow points at the state that it leads to, with the flow or against it', () => {
  for (const { cards, arrows } of drawingsOf(machine(TANGLE))) {
    for (const { ways, head } of arrows) {
      const [x, y] = /^M(\S+) ([^L]+)/.exec(head).slice(1).map(Number);
      const tip = { x: x - 1, y: y - 1, width: 2, height: 2 };
      expect(cards.find(({ box }) => overlap(box, tip)).id).toBe(TANGLE[ways[0]].to);
    }
  }
});

test('the arrow keys reach every state and transition', () => {
  for (const { cards, labels } of drawingsOf(machine(TANGLE))) {
    const items = [...cards, ...labels];
    const reached = new Set([items[0]]);
    for (const { box } of reached) {
      // prettier-ignore
      for (const way of [[1, 0], [-1, 0], [0, 1], [0, -1]]) reached.add(neighbour(items, box, way) ?? items[0]);
    }
    expect(reached.size).toBe(items.length);
  }
});

test('states run across a wide room, and down a tall one', () => {
  const drawings = drawingsOf(machine(TANGLE));
  expect(fittest(drawings, 1400, 300).drawing.flow).toBe('right');
  expect(fittest(drawings, 500, 900).drawing.flow).toBe('down');
});

test('a narrow pane gets a drawing that is no wider than its fullest row', () => {
  expect(fittest(drawingsOf(machine(TANGLE)), 480, 2000).scale).toBe(1);
});

test('an entry that was written wrongly by hand is left out, and keeps its number', () => {
  const broken = machine([null, 7, { from: 'a', to: 'gone' }, { from: 'a', to: 'b', when: 5 }]);
  expect(broken.ways.map(({ isStray }) => isStray)).toEqual([true, true, true, false]);
  expect(drawingsOf(broken)[0].labels.map(({ way }) => way.index)).toEqual([3]);
  expect(drawingsOf(machine([], []))).toEqual([]);
});

test('a label breaks at spaces, and only one that is very long is cut', () => {
  expect(wrapped('when health < 300', 12)).toEqual(['when health', '< 300']);
  expect(wrapped('x'.repeat(99), 3).join(' ')).toBe('xxx xxx xxx xxx xxx xx…');
});

test('of two transitions with one trigger, the one from the state that was left is lit', () => {
  const lit = (from) => {
    const last = { from, to: 'c', trigger: 'on', cause: 'Hit', time: 1 };
    const scope = { statuses: [['m', 'path']], transitions: [['m', last]] };
    const { current, taken } = activityIn(machine(TANGLE), 'm', scope);
    return [current, taken?.way.index];
  };
  expect(['a', 'b', undefined].map(lit)).toEqual([
    ['c', 2],
    ['c', 3],
    ['c', undefined],
  ]);
});
