import { expect, test } from 'vitest';
import { BUILT_IN } from '../../../runtime/catalogue';
import { debug, named, runOf, treeOf } from '../../../runtime/debug/testing/debug';
import { findNode } from '../../../runtime/project/edit/places';
import { keys } from '../../../runtime/testing/trees';
import { scoresSubjects } from './ranking';

const fight = (scores) => ({
  keys: keys({ ammo: ['int', 2], range: ['int', 5] }),
  root: named(
    'Attack:UtilitySelector',
    { interval: 0, commitment: 0.5 },
    named('Twice:Loop', {}, { ...named('Shoot:Idle'), scores }),
    { ...named('Throw:Idle'), weight: 0.1 },
  ),
});
const played = [
  { expression: 'ammo' },
  {
    expression: 'range',
    curve: [
      [0, 0],
      [10, 1],
    ],
  },
];
const [scope] = debug(runOf(fight(played))).play(3).agent.scopes;

function subjectsOf(id, scores = played) {
  const tree = treeOf(fight(scores));
  const context = { tree, signatures: BUILT_IN.types, guides: BUILT_IN.guides, scope };
  return scoresSubjects(context, findNode(tree, id));
}

test('each card of a stack edits the factors where they are, and the selector only ranks', () => {
  for (const id of ['Twice', 'Shoot']) {
    expect(subjectsOf(id)).toMatchObject([{ place: { node: 'Shoot' }, own: 'Twice' }]);
  }
  const [{ place, ranking }] = subjectsOf('Attack');
  expect(place).toBeUndefined();
  expect(ranking.contenders).toMatchObject([
    { title: 'Shoot', inputs: [2, 5], bonus: 1.5, score: 1.5, isBest: true },
    { title: 'Throw', score: 0.1, isBest: false },
  ]);
});

test('a score follows an edit that play has not scored yet, as far as its inputs are known', () => {
  const own = (scores) => subjectsOf('Shoot', scores)[0].ranking.contenders[0];
  const flat = { expression: 'range', curve: [[0, 1]] };
  expect(own([flat, played[0]])).toMatchObject({ inputs: [5, 2], score: 3 });
  expect(own([{ expression: 'ammo + 1' }])).toMatchObject({ inputs: [undefined], score: 1.5 });
});
