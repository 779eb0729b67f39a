import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CARD, draw } from './layout';
import { relatives } from './relatives';

const pathOf = (at) => `${at}.bt.json`;
const graphOf = (lists) =>
  lists.map((uses, at) => ({ path: pathOf(at), uses: [...new Set(uses)].map(pathOf) }));

test('cards never overlap, and every arrow passes between them, to the right unless it closes a cycle', () => {
  fc.assert(
    fc.property(
      fc.array(fc.array(fc.nat(11), { maxLength: 3 }), { minLength: 12, maxLength: 12 }),
      (lists) => {
        const files = graphOf(lists);
        const { cards, arrows, width, height } = draw(files);
        const at = (path) => cards.find(({ file }) => file.path === path);
        const reaches = (from, to, seen = new Set()) =>
          from === to ||
          (!seen.has(from) && at(from).file.uses.some((next) => reaches(next, to, seen.add(from))));
        for (const a of cards) {
          expect(
            cards.filter((b) => a.x === b.x && Math.abs(a.y - b.y) < CARD.height),
          ).toHaveLength(1);
          expect(a.y >= 0 && a.y + CARD.height <= height && a.x + CARD.width <= width).toBe(true);
        }
        expect(arrows).toHaveLength(files.flatMap(({ uses }) => uses).length);
        for (const { from, to, isBack } of arrows)
          expect(isBack ? reaches(to, from) : at(from).x < at(to).x).toBe(true);
        for (const { from, to, line } of arrows) {
          const way = Math.sign(at(to).x - at(from).x);
          const passed = [...new Set(cards.map(({ x }) => way * x))]
            .filter((x) => x > way * at(from).x && x < way * at(to).x)
            .sort((a, b) => a - b);
          const lanes = [...line.matchAll(/ ([\d.]+)H/g)].slice(0, -1).map(([, y]) => Number(y));
          expect(lanes).toHaveLength(passed.length);
          const isCrossed = ({ x, y }) =>
            Math.abs(lanes[passed.indexOf(way * x)] - y - CARD.height / 2) < CARD.height / 2;
          expect(cards.filter(isCrossed)).toEqual([]);
        }
      },
    ),
    { seed: 6, numRuns: 60 },
  );
});

test("a file's relatives are its users and its uses, nearest first, and not its siblings", () => {
  expect([...relatives(graphOf([[1, 4], [2], [3], [], []]), pathOf(1))]).toEqual(
    [1, 2, 0, 3].map(pathOf),
  );
});
