import { expect, test } from 'vitest';
import { keys } from '../../testing/trees';
import { debug, named, runOf } from '../testing/debug';

const KEYS = keys({ foe: 'entity', goal: ['vec2', [0, 0]], pace: ['float', 3.4], plan: 'string' });

/** One agent at the origin, and the Player 1 m to its right or wherever it is put. */
function played(task, { player = [1, 0], walls = [], values = { foe: 'Player' } } = {}) {
  const run = runOf({ keys: KEYS, root: task });
  const [agent, other] = run.setup.scene.entities;
  const entities = [
    {
      ...agent,
      position: [0, 0],
      patrolRoute: undefined,
      behaviourTree: { ...agent.behaviourTree, values },
    },
    { ...other, position: player, patrolRoute: undefined },
  ];
  return debug({ ...run, setup: { ...run.setup, scene: { ...run.setup.scene, entities, walls } } });
}

const attack = named('Act:Attack', { target: 'foe', range: 3 });
const across = [{ from: [1, -20], to: [1, 20] }];

test.each([
  ['the agent has no Patrol Route in this scene', named('Act:Patrol'), {}],
  ['“pace > 5” was false', named('Act:Check', { expression: 'pace > 5' }), {}],
  ['it is set to fail', named('Act:Finish', { result: 'failure' }), {}],
  ['its key named no tree', named('Act:DynamicSubtree', { key: 'plan' }), {}],
  ['its target was 9 m away, beyond its range of 3 m', attack, { player: [9, 0] }],
  ['a wall was in the way of its target, 2.5 m away', attack, { player: [2.5, 0], walls: across }],
  [
    'there was no way to (9, 0), 9 m away',
    named('Act:MoveTo', { target: 'foe' }),
    { player: [9, 0], walls: across },
  ],
])('a task fails because %s', (reason, task, scene) => {
  const run = played(task, scene);
  run.play(2);
  expect(run.whyNot('Act')).toContain(`, because ${reason}.`);
});

test('an unset key is told as that, and so is that nothing has written it', () => {
  const run = played(named('Top:Selector', {}, named('Walk:Patrol'), attack), { values: {} });
  run.play(2);
  expect(run.whyNot('Act')).toMatch(/failed at step 1, when foe was unset\./);
  expect(run.whyNot('Top')).toMatch(
    /last Act failed, when foe was unset\. Nothing has written foe\./,
  );
});

test('a task that is stuck failing is found with its reason', () => {
  const run = played(named('Act:Patrol'));
  run.play(60);
  expect(run.findings()).toContainEqual(
    expect.stringContaining('because the agent has no Patrol Route'),
  );
});

test('a failed composite gives the node that failed, and its reason', () => {
  const inner = named('Fight:Sequence', {}, named('Go:Finish'), attack);
  const run = played(named('Top:Selector', {}, named('Walk:Patrol'), inner), { player: [9, 0] });
  run.play(2);
  const reason = 'Act failed, when foe was Player, because its target was 9 m away';
  expect(run.whyNot('Fight')).toContain(`Fight failed at step 1: ${reason}`);
  expect(run.whyNot('Top')).toContain(`at step 1: no child succeeded, and last ${reason}`);
});

test('a running task gives the number that a key gave it, and where that came from', () => {
  const root = named('Go:MoveTo', { target: 'foe', speed: { key: 'pace' } });
  const run = played(root, { player: [9, 0], values: { foe: 'Player', pace: 0.034 } });
  run.play(2);
  expect(run.whyNot('Go')).toContain(
    'It runs with speed 0.034 m/s (from pace). pace started as 0.034, from the scene, where the tree declares 3.4.',
  );
});
